// The solver's help with one subject: a hint or an answer about a cell, and the odds while they are on.
import type { Cell, Engine, ExplainReply } from "minewire";
import { BUDGET, EFFORT, type Subject, unless } from "./asking";
import { oddsNote } from "./odds";
import { type Actions, type Board, isSameCell, type Note } from "./scene";
import { explanationClaim, hintClaim, Walkthrough } from "./walkthrough";

const ASKING: Note = {
  title: "Ask about a cell",
  text: "Choose a covered cell. It will not be opened.",
};

export class Advice {
  /** Whether the next cell that the player chooses is asked about. */
  isAsking = false;
  #wantsOdds: boolean;
  #walkthrough: Walkthrough | undefined;
  /** A proof takes the place of the odds while it lasts, since both write on the cells. */
  #hidesOdds = false;

  constructor(
    private readonly engine: Engine,
    private readonly subject: () => Subject,
    { wantsOdds = false } = {},
  ) {
    this.#wantsOdds = wantsOdds;
  }

  get pressed(): Record<string, boolean> {
    return { odds: this.#showsOdds, ask: this.isAsking };
  }

  /** A hint is given as near to `near` as its simplest proof allows. */
  actions(near?: Cell): Actions {
    const steps = this.#walkthrough?.actions();
    return {
      ...steps,
      ...(steps?.step === undefined && { hint: () => this.hint(near) }),
      ask: () => this.#toggleAsking(),
      odds: () => this.#toggleOdds(),
    };
  }

  async notes(board: Board): Promise<Note[]> {
    const odds = this.#showsOdds ? [await oddsNote(this.engine, this.subject(), board)] : [];
    const proof = this.#walkthrough?.note();
    // A hint's tick or star needs the room that the odds would take on its cell.
    const hinted = this.#walkthrough?.claim.isHint ? this.#walkthrough.claim.cell : undefined;
    for (const note of odds) note.marks = note.marks?.filter((cell) => !isSameCell(cell, hinted));
    return [...(this.isAsking ? [ASKING] : []), ...(proof ? [proof] : []), ...odds];
  }

  async hint(near?: Cell, { keepsOdds = false } = {}): Promise<void> {
    const hint = await this.engine.hint({
      ...this.subject(),
      near,
      effort: EFFORT,
      budget: BUDGET,
    });
    this.#show(new Walkthrough(hintClaim(hint)), !keepsOdds);
  }

  /** An open cell gets no answer, and changes nothing. */
  async explain({ row, col }: Cell): Promise<ExplainReply | undefined> {
    const question = { ...this.subject(), row, col, budget: BUDGET };
    const answer = await unless(["already_open"], this.engine.explain(question));
    if (answer) this.#show(new Walkthrough(explanationClaim({ row, col }, answer)), !!answer.steps);
    return answer;
  }

  /** Forgets what was said of a board that has changed. */
  forget(): void {
    this.#show(undefined, false);
  }

  get #showsOdds(): boolean {
    return this.#wantsOdds && !this.#hidesOdds;
  }

  #show(walkthrough: Walkthrough | undefined, hidesOdds: boolean): void {
    this.#walkthrough = walkthrough;
    this.#hidesOdds = hidesOdds;
    this.isAsking = false;
  }

  #toggleAsking(): void {
    const wasAsking = this.isAsking;
    this.forget();
    this.isAsking = !wasAsking;
  }

  #toggleOdds(): void {
    this.#wantsOdds = !this.#showsOdds;
    if (this.#hidesOdds) this.forget();
  }
}
