// This mode steps through a finished game. Position n is the board just before move n, from 0.
import type {
  Cell,
  CurvePoint,
  Engine,
  HistoryReply,
  InspectReply,
  ReviewReply,
  StateReply,
} from "minewire";
import { Advice } from "./advice";
import { endNote, moveNote, pauseNote } from "./commentary";
import { gameLinks } from "./links";
import { duplicate, EFFORT, GAMES } from "./requests";
import type { Actions, Figure, Graph, Links, Mode, Note, Point, Scene, Timeline } from "./scene";

export class Replay implements Mode {
  readonly #advice: Advice;
  readonly #mistakes: number[];
  #at = 0;

  /** Copies the game `finished` to `game`, and reviews it. A loss opens at its fatal move. */
  static async of(
    engine: Engine,
    finished: string,
    game: string,
    name: string,
    file?: InspectReply,
  ) {
    await duplicate(engine, finished, game);
    const history = await engine.history({ game, mouse: true });
    const review = await engine.review({ game, curve: true, effort: EFFORT });
    const end = withSummary(await endNote(engine, game, review), review, file);
    const mode = review.mode && review.mode !== "classic" ? `, in the mode ${review.mode}` : "";
    const replay = new Replay(engine, game, `Review of ${name}${mode}`, history, review, end);
    await replay.#seek(review.verdict.index ?? history.moves.length);
    return replay;
  }

  private constructor(
    private readonly engine: Engine,
    readonly game: string,
    private readonly caption: string,
    private readonly history: HistoryReply,
    private readonly review: ReviewReply,
    private readonly end: Note,
  ) {
    this.#advice = new Advice(engine, () => ({ game: GAMES.frame }));
    this.#mistakes = review.moves.filter(({ mistake }) => mistake).map(({ index }) => index);
  }

  get isAtEnd(): boolean {
    return this.#at === this.history.moves.length;
  }

  async scene(): Promise<Scene> {
    const frame = await this.#frame();
    return {
      caption: this.caption,
      board: frame.board,
      minesLeft: frame.mines_left,
      clock: { ms: frame.elapsed_ms, state: "stopped" },
      notes: await this.#notes(frame),
      actions: this.#actions(),
      pressed: this.#advice.pressed,
      timeline: this.#timeline(),
      trail: this.#trail(),
      address: "",
      touch: (gesture, cell) => gesture === "flag" || this.isAtEnd || this.#advice.explain(cell),
    };
  }

  links(): Promise<Links> {
    return gameLinks(this.engine, GAMES.frame, this.game);
  }

  #frame(): Promise<Omit<StateReply, "cmd">> {
    return this.engine.copy({ game: this.game, to: GAMES.frame, at: this.#at });
  }

  async #notes({ board }: Pick<StateReply, "board">): Promise<Note[]> {
    const move = moveNote(this.history.moves, this.review, this.#at);
    if (!move) return [this.end];
    const advice = await this.#advice.notes(board);
    // Advice ticks cells too, so the pause's note is hidden while any advice is shown.
    const pause = advice.length > 0 ? undefined : pauseNote(this.review, this.#at);
    if (!pause) return [move, ...advice];
    const reveal = [...cellsUnder(this.#trail()), ...(pause.marks ?? []), ...(move.reveal ?? [])];
    return [{ ...move, reveal }, pause];
  }

  #actions(): Actions {
    const pauses = this.review.pauses.map(({ index }) => index);
    const pause = pauses[(pauses.indexOf(this.#at) + 1) % pauses.length];
    const mistake = this.#mistakes.find((at) => at > this.#at) ?? this.#mistakes[0];
    const move = this.history.moves[this.#at];
    return {
      previous: () => this.#seek(this.#at - 1),
      next: () => this.#seek(this.#at + 1),
      ...(mistake !== undefined && { mistake: () => this.#seek(mistake) }),
      ...(pause !== undefined && { pause: () => this.#seek(pause, { explains: false }) }),
      ...(move && this.#advice.actions({ row: move.row, col: move.col })),
    };
  }

  #timeline(): Timeline {
    return {
      at: this.#at,
      length: this.history.moves.length,
      mistakes: this.#mistakes,
      pauses: this.review.pauses.map(({ index }) => index),
      graph: graphOf(this.review.curve ?? []),
      seek: (at) => this.#seek(at),
    };
  }

  /** Returns the mouse's path to the current move from the last move that opened a cell. */
  #trail(): Point[] {
    const { moves, mouse = [] } = this.history;
    const until = moves[this.#at]?.at_ms;
    if (until === undefined) return [];
    const opened = this.review.moves.findLast(({ index }) => index < this.#at);
    const since = (opened && moves[opened.index]?.at_ms) ?? 0;
    return mouse.filter(({ at_ms }) => since <= at_ms && at_ms <= until);
  }

  /** Goes to position `at`. If the move there opened a proved mine, it also shows the proof. */
  async #seek(at: number, { explains = true } = {}): Promise<void> {
    const { index, mine, steps } = this.review.verdict;
    this.#at = Math.min(Math.max(at, 0), this.history.moves.length);
    this.#advice.forget();
    if (!explains || this.#at !== index || !mine || !steps) return;
    await this.#frame();
    await this.#advice.explain(mine);
  }
}

/** Returns each cell that the points lie in, once. */
function cellsUnder(points: Point[]): Cell[] {
  const cells = points.map(({ x, y }) => ({ row: Math.floor(y), col: Math.floor(x) }));
  return [...new Map(cells.map((cell) => [`${cell.row},${cell.col}`, cell])).values()];
}

/** Adds the mistakes, the luck, and the file's player, program and date to the last note. */
function withSummary(note: Note, review: ReviewReply, file?: InspectReply): Note {
  const facts = {
    Player: file?.player,
    Program: file?.program,
    Played: file?.played_at?.slice(0, "YYYY-MM-DD".length),
  };
  const known = Object.entries(facts).filter((fact): fact is Figure => !!fact[1]);
  const details = [review.mistakes_text, review.luck_text].filter((text) => text !== undefined);
  return { ...note, details, figures: [...(note.figures ?? []), ...known] };
}

/** Graphs the review's win chance, or the player's pace if the win chance stays at 100%. */
function graphOf(curve: CurvePoint[]): Graph {
  const isFlat = curve.slice(0, -1).every(({ win_chance }) => win_chance === 1);
  const top = Math.ceil(Math.max(...curve.map(({ pace }) => pace)));
  if (isFlat && top > 0) {
    const points = curve.map(({ index, pace }) => ({ at: index, height: pace / top }));
    return { title: "Pace, in 3BV/s", scale: [`${top}`, `${top / 2}`, "0"], points };
  }
  const points = curve.map(({ index, win_chance }) => ({ at: index, height: win_chance }));
  return { title: "Win chance", scale: ["100%", "50%", "0"], points };
}
