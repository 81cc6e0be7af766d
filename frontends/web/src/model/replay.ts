// A finished game, to step through. Position n is the one in which move n, from 0, was played.
import type { Engine, PastMove, StateReply } from "minewire";
import { Advice } from "./advice";
import { duplicate, GAMES } from "./asking";
import { moveNote } from "./commentary";
import { winCurve } from "./curve";
import { type Ending, endingOf } from "./ending";
import { isMistake } from "./grades";
import { gameLinks } from "./links";
import type { Actions, Links, Mode, Note, Scene, Timeline } from "./scene";

export class Replay implements Mode {
  readonly #advice: Advice;
  readonly #mistakes: number[];
  #at: number;

  /** Puts the engine's game `finished` under the name `game`. A loss opens at its fatal move. */
  static async of(engine: Engine, finished: string, game: string, caption: string) {
    await duplicate(engine, finished, game);
    const { moves } = await engine.history({ game });
    const ending = await endingOf(engine, game);
    const curve = await winCurve(engine, game, ending, moves.length);
    return new Replay(engine, game, caption, moves, ending, curve);
  }

  private constructor(
    private readonly engine: Engine,
    readonly game: string,
    private readonly caption: string,
    private readonly moves: PastMove[],
    private readonly ending: Ending,
    private readonly curve: Timeline["curve"],
  ) {
    this.#advice = new Advice(engine, { game: GAMES.frame });
    this.#mistakes = ending.review.moves.filter(isMistake).map(({ index }) => index);
    this.#at = ending.fatal?.index ?? moves.length;
  }

  get isAtEnd(): boolean {
    return this.#at === this.moves.length;
  }

  async scene(): Promise<Scene> {
    await this.engine.copy({ game: this.game, to: GAMES.frame, at: this.#at });
    const frame = await this.engine.state({ game: GAMES.frame });
    return {
      caption: this.caption,
      board: frame.board,
      minesLeft: frame.mines_left,
      clock: { ms: frame.elapsed_ms, state: "stopped" },
      notes: await this.#notes(frame),
      actions: this.#actions(frame),
      showsOdds: this.#advice.showsOdds,
      timeline: this.#timeline(),
      address: "",
    };
  }

  links(): Promise<Links> {
    return gameLinks(this.engine, GAMES.frame, this.game);
  }

  async #notes(frame: StateReply): Promise<Note[]> {
    const note = moveNote(this.moves, this.ending.review, this.#at);
    return note ? [note, ...(await this.#advice.notes(frame.board))] : [this.ending.note];
  }

  #actions(frame: StateReply): Actions {
    const nextMistake = this.#mistakes.find((at) => at > this.#at) ?? this.#mistakes[0];
    return {
      previous: () => this.#seek(this.#at - 1),
      next: () => this.#seek(this.#at + 1),
      ...(nextMistake !== undefined && { mistake: () => this.#seek(nextMistake) }),
      ...(!this.isAtEnd && this.#advice.actions(frame.board)),
    };
  }

  #timeline(): Timeline {
    const { curve, moves } = this;
    const seek = (at: number) => this.#seek(at);
    return { at: this.#at, length: moves.length, mistakes: this.#mistakes, curve, seek };
  }

  #seek(at: number): void {
    this.#at = Math.min(Math.max(at, 0), this.moves.length);
    this.#advice.forgetHint();
  }
}
