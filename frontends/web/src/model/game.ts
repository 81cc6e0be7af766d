// The game that is being played. The engine has all of its rules and all of its state.
import type { Cell, Engine, StateReply } from "minewire";
import { Advice } from "./advice";
import { GAMES, isOver, unless } from "./asking";
import { type Ending, endingOf } from "./ending";
import type { Keeper } from "./keeper";
import { gameLinks } from "./links";
import type { Actions, Clock, Gesture, Links, Mode, Note, Scene } from "./scene";
import { hasCount, symbolAt } from "./scene";
import { plural, size } from "./words";

const game = GAMES.played;

/** The refusals of a click that does nothing, as on any Minesweeper board. */
const IDLE_CLICKS = ["already_open", "flagged", "not_open", "flag_mismatch", "game_over"];

export class Game implements Mode {
  readonly #advice: Advice;
  #ending: Ending | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly keeper: Keeper,
  ) {
    this.#advice = new Advice(engine, { game });
  }

  async scene(): Promise<Scene> {
    const state = await this.engine.state({ game });
    return {
      caption: size(state.board, state.mines) + (state.no_guess ? ", no guessing" : ""),
      board: state.board,
      minesLeft: state.mines_left,
      clock: { ms: state.elapsed_ms, state: clockState(state) },
      isFresh: state.status === "ready",
      notes: await this.#notes(state),
      actions: this.#actions(state),
      showsOdds: this.#advice.showsOdds,
      play: (gesture, cell) => this.#play(state, gesture, cell),
    };
  }

  links(): Promise<Links> {
    return gameLinks(this.engine, game);
  }

  /** Forgets what was said of the board, which has changed. */
  forget(): void {
    this.#advice.forgetHint();
    this.#ending = undefined;
  }

  async #notes(state: StateReply): Promise<Note[]> {
    if (isOver(state)) {
      this.#ending ??= await endingOf(this.engine, game);
      return [withHelp(this.#ending.note, state, this.keeper.facts.undoneLosses)];
    }
    return this.#advice.notes(state.board);
  }

  #actions(state: StateReply): Actions {
    const undo = () => this.#undo(state);
    return isOver(state) ? { undo } : { undo, ...this.#advice.actions(state.board) };
  }

  async #play({ board }: StateReply, gesture: Gesture, { row, col }: Cell): Promise<void> {
    const isChord = gesture === "open" && hasCount(symbolAt(board, { row, col }));
    const cmd = isChord ? "chord" : gesture;
    const move = await unless(IDLE_CLICKS, this.engine.request({ cmd, game, row, col }));
    if (!move?.changed.length) return;
    // A hint stays while the player flags the mines of its proof.
    if (cmd !== "flag" || isOver(move)) this.forget();
    await this.keeper.keepMove();
  }

  async #undo({ status }: StateReply): Promise<void> {
    await this.engine.undo({ game });
    if (status === "lost") this.keeper.facts.undoneLosses++;
    this.forget();
    await this.keeper.keepMove();
  }
}

function clockState({ status, paused }: StateReply): Clock["state"] {
  if (status !== "playing") return "stopped";
  return paused ? "paused" : "running";
}

/** A review sees only the moves that stand, so its verdict cannot speak for those that were undone. */
function withHelp(note: Note, { status, assisted }: StateReply, undoneLosses: number): Note {
  if (status !== "won" || !assisted) return note;
  if (undoneLosses === 0) return { ...note, title: `${note.title}, with help` };
  const text = `You took back ${plural(undoneLosses, "losing move")} on the way.`;
  const figures = note.figures?.filter(([name]) => name !== "Mistakes");
  return { ...note, title: `${note.title}, with help`, text, figures };
}
