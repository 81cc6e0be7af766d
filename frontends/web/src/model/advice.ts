// The solver's help with one subject: a hint when it is asked for, and the odds while they are on.
import type { Engine } from "minewire";
import { BUDGET, type Subject } from "./asking";
import { oddsNote } from "./odds";
import type { Actions, Board, Note } from "./scene";
import { Walkthrough } from "./walkthrough";

export class Advice {
  #wantsOdds: boolean;
  #walkthrough: Walkthrough | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly subject: Subject,
    { wantsOdds = false } = {},
  ) {
    this.#wantsOdds = wantsOdds;
  }

  /** A hint takes the place of the odds while it lasts, since both write on the cells. */
  get showsOdds(): boolean {
    return this.#wantsOdds && !this.#walkthrough;
  }

  actions(board: Board): Actions {
    const steps = this.#walkthrough?.actions();
    const hint = steps?.unstep === undefined && { hint: () => this.#startHint(board) };
    return { ...steps, ...hint, odds: () => this.#toggleOdds() };
  }

  async notes(board: Board): Promise<Note[]> {
    if (this.#walkthrough) return [this.#walkthrough.note(board)];
    return this.showsOdds ? [await oddsNote(this.engine, this.subject, board)] : [];
  }

  forgetHint(): void {
    this.#walkthrough = undefined;
  }

  #toggleOdds(): void {
    this.#wantsOdds = !this.showsOdds;
    this.forgetHint();
  }

  async #startHint(board: Board): Promise<void> {
    const hint = await this.engine.hint({ ...this.subject, budget: BUDGET });
    this.#walkthrough = new Walkthrough(hint, board);
  }
}
