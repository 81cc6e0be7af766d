// A hint, shown one step of its proof at a time.
import type { Cell, HintReply, Step } from "minewire";
import { type Actions, type Board, crossed, type Mark, mark, type Note, symbolAt } from "./scene";
import { sentence } from "./words";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class Walkthrough {
  readonly #hint: HintReply;
  readonly #steps: Step[];
  /** The steps that tell the player something new. */
  readonly #shown: Step[];
  #index = 0;

  constructor(hint: HintReply, board: Board) {
    const isNews = ({ safe, mines }: Step) =>
      safe.length > 0 || mines.some((cell) => symbolAt(board, cell) !== "F");
    this.#hint = hint;
    this.#steps = hint.steps ?? [];
    this.#shown = this.#steps.filter(isNews);
  }

  /** The ways to the other steps, if there are any. */
  actions(): Actions {
    const go = (by: number) => () => {
      this.#index += by;
    };
    if (this.#shown.length < 2) return {};
    const unstep = this.#index > 0 ? go(-1) : null;
    return { unstep, step: this.#index + 1 < this.#shown.length ? go(1) : null };
  }

  note(board: Board): Note {
    const hint = this.#hint;
    const step = this.#shown[this.#index];
    const safe = hint.kind === "safe" ? [hint, ...(step?.safe ?? [])] : [];
    const wrongFlags = safe.filter((cell) => symbolAt(board, cell) === "F");
    const warning = wrongFlags.length > 0 ? " A crossed flag is wrong: its cell is safe." : "";
    const proof = step ? this.#proofMarks(step) : mark(hint.witnesses, "count");
    return {
      title: this.#title(),
      text: sentence(step?.text ?? hint.reason) + warning,
      tone: hint.kind === "safe" ? "good" : "doubtful",
      marks: [...proof, ...mark([hint], hint.kind), ...crossed(wrongFlags)],
      focus: hint,
      sight: [hint, ...(step ? [...step.mines, ...step.safe, ...step.counts] : hint.witnesses)],
    };
  }

  #title(): string {
    if (this.#hint.kind === "guess") return "The starred cell is the best guess";
    const steps = this.#shown.length;
    return `The ticked cell is safe${steps > 1 ? `: step ${this.#index + 1} of ${steps}` : ""}`;
  }

  #proofMarks(step: Step): Mark[] {
    const earlier = this.#steps.slice(0, this.#steps.indexOf(step));
    return [
      ...earlier.flatMap(({ mines }) => mark(mines, "known-mine")),
      ...[...earlier, step].flatMap(({ safe }) => mark(safe, "known-safe")),
      ...mark(step.mines, "mine"),
      ...lettered(step.counts),
    ];
  }
}

/** A step's text calls its counts A, B, C and so on, unless they outnumber the alphabet. */
function lettered(counts: Cell[]): Mark[] {
  const letters = counts.length <= LETTERS.length ? LETTERS : "";
  return mark(counts, "count").map((count, index) => ({ ...count, letter: letters[index] }));
}
