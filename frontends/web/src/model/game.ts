// This mode shows the game in play. The engine holds all of the game's rules and state.
import type { Cell, Engine, StateReply } from "minewire";
import { Advice } from "./advice";
import type { Autosave } from "./autosave";
import { endNote } from "./commentary";
import { description, seconds } from "./format";
import { gameLinks } from "./links";
import { EFFORT, GAMES, isOver } from "./requests";
import type { Actions, Clock, Figure, Gesture, Links, Mode, Note, Scene } from "./scene";
import { hasCount, symbolAt } from "./scene";

const game = GAMES.played;

export class Game implements Mode {
  readonly #advice: Advice;
  #end: Note | undefined;
  #lastCell: Cell | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly autosave: Autosave,
  ) {
    this.#advice = new Advice(engine, () => ({ game }));
  }

  async scene(): Promise<Scene> {
    const state = await this.engine.state({ game });
    return {
      caption: description(state, this.autosave.metadata.day),
      board: state.board,
      minesLeft: state.mines_left,
      clock: { ms: state.elapsed_ms, state: clockState(state) },
      isFresh: state.status === "ready",
      isPlayable: true,
      notes: isOver(state) ? [await this.#endNote(state)] : await this.#advice.notes(state.board),
      actions: this.#actions(state),
      pressed: this.#advice.pressed,
      touch: (gesture, cell) => isOver(state) || this.#touch(state, gesture, cell),
    };
  }

  links(): Promise<Links> {
    return gameLinks(this.engine, game);
  }

  /** Drops the hint and the verdict. Call it when the board has changed. */
  forget(): void {
    this.#advice.forget();
    this.#end = undefined;
    this.#lastCell = undefined;
  }

  async #endNote(state: StateReply): Promise<Note> {
    if (!this.#end) {
      const review = await this.engine.review({ game, effort: EFFORT });
      const note = await endNote(this.engine, game, review);
      this.#end = { ...note, figures: [...(note.figures ?? []), ...this.#bestFigures(state)] };
    }
    return this.#end;
  }

  /** Only a win without help, on a board that was dealt at random, can be a best time. */
  #bestFigures(state: StateReply): Figure[] {
    if (state.status !== "won" || state.assisted || state.origin !== "random") return [];
    const best = this.autosave.recordBestTime(state);
    if (best === undefined) return [];
    return [["Best time", best === state.elapsed_ms ? "This one" : seconds(best / 1000)]];
  }

  #actions(state: StateReply): Actions {
    const undo = () => this.#undo();
    return isOver(state) ? { undo } : { undo, ...this.#advice.actions(this.#lastCell) };
  }

  async #touch({ board }: StateReply, gesture: Gesture, { row, col }: Cell): Promise<unknown> {
    if (this.#advice.isAsking) return this.#advice.explain({ row, col });
    const onPress = hasCount(symbolAt(board, { row, col })) ? "chord" : "open";
    const cmd = gesture === "press" ? onPress : gesture;
    // A lenient click that does nothing still counts in the efficiency, as in other programs.
    const move = await this.engine.request({ cmd, game, row, col, lenient: true });
    if (move.changed.length === 0) return this.autosave.saveClock();
    // A hint stays while the player flags the mines of its proof.
    if (cmd !== "flag" || isOver(move)) this.forget();
    this.#lastCell = { row, col };
    return this.autosave.saveMove();
  }

  async #undo(): Promise<void> {
    await this.engine.undo({ game });
    this.forget();
    await this.autosave.saveMove();
  }
}

function clockState({ status, paused }: StateReply): Clock["state"] {
  if (status !== "playing") return "stopped";
  return paused ? "paused" : "running";
}
