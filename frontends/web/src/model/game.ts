// The game that is being played. The engine has all of its rules and all of its state.
import type { Cell, Engine, StateReply } from "minewire";
import { Advice } from "./advice";
import { GAMES, isOver, unless } from "./asking";
import { type Ending, endingOf } from "./ending";
import { gameLinks } from "./links";
import type { Actions, Gesture, Links, Mode, Note, Scene } from "./scene";
import { hasCount, symbolAt } from "./scene";
import { size } from "./words";

const game = GAMES.played;

/** The refusals of a click that does nothing, as on any Minesweeper board. */
const IDLE_CLICKS = ["already_open", "flagged", "not_open", "flag_mismatch", "game_over"];

export class Game implements Mode {
  readonly #advice: Advice;
  #ending: Ending | undefined;

  /** `onChange` is awaited after each move. */
  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => Promise<void>,
  ) {
    this.#advice = new Advice(engine, { game });
  }

  async scene(): Promise<Scene> {
    const state = await this.engine.state({ game });
    return {
      caption: size(state.board, state.mines) + (state.no_guess ? ", no guessing" : ""),
      board: state.board,
      minesLeft: state.mines_left,
      clock: { ms: state.elapsed_ms, running: state.status === "playing" && !state.paused },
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
      return [this.#ending.note];
    }
    return this.#advice.notes(state.board);
  }

  #actions(state: StateReply): Actions {
    const undo = () => this.#undo();
    return isOver(state) ? { undo } : { undo, ...this.#advice.actions(state.board) };
  }

  async #play({ board }: StateReply, gesture: Gesture, { row, col }: Cell): Promise<void> {
    const isChord = gesture === "open" && hasCount(symbolAt(board, { row, col }));
    const cmd = isChord ? "chord" : gesture;
    const move = await unless(IDLE_CLICKS, this.engine.request({ cmd, game, row, col }));
    if (!move?.changed.length) return;
    // A hint stays while the player flags the mines of its proof.
    if (cmd !== "flag" || isOver(move)) this.forget();
    await this.onChange();
  }

  async #undo(): Promise<void> {
    await this.engine.undo({ game });
    this.forget();
    await this.onChange();
  }
}
