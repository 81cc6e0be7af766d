// What the engine says of one cell, shown one step of its proof at a time.
import type { Cell, ExplainReply, HintReply, Step } from "minewire";
import { type Actions, crossed, type Mark, mark, type Note, type Role } from "./scene";
import { sentence } from "./words";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const LOOKS = {
  safe: { title: "The ticked cell is safe", tone: "good", role: "safe" },
  guess: { title: "The starred cell is the best guess", tone: "doubtful", role: "guess" },
  mine: { title: "The ringed cell is a mine", tone: "bad", role: "asked-mine" },
  unknown: { title: "The ringed cell is not certain", tone: "doubtful", role: "asked" },
} satisfies Record<string, Pick<Note, "title" | "tone"> & { role: Role }>;

interface Claim {
  cell: Cell;
  kind: keyof typeof LOOKS;
  text: string;
  steps?: Step[];
  wrong_flags: Cell[];
  isHint: boolean;
}

export function hintClaim(hint: HintReply): Claim {
  return { ...hint, cell: { row: hint.row, col: hint.col }, text: hint.reason, isHint: true };
}

export function explanationClaim(cell: Cell, explanation: ExplainReply): Claim {
  return { ...explanation, cell, isHint: false };
}

export class Walkthrough {
  readonly #steps: Step[];
  /** The steps that tell the player something new. The last is the point, and is always shown. */
  readonly #shown: Step[];
  #index = 0;

  constructor(readonly claim: Claim) {
    this.#steps = claim.steps ?? [];
    this.#shown = this.#steps.filter((step) => !step.flagged || step === this.#steps.at(-1));
  }

  /** The ways to the other steps. At the end of an explanation, Next gives its place back to Hint. */
  actions(): Actions {
    const go = (by: number) => () => {
      this.#index += by;
    };
    if (this.#shown.length < 2) return {};
    const unstep = this.#index > 0 ? go(-1) : null;
    if (this.#index + 1 < this.#shown.length) return { unstep, step: go(1) };
    return this.claim.isHint ? { unstep, step: null } : { unstep };
  }

  note(): Note {
    const { cell, kind, text, wrong_flags } = this.claim;
    const { title, tone, role } = LOOKS[kind];
    const [step, steps] = [this.#shown[this.#index], this.#shown.length];
    const warning = wrong_flags.length > 0 ? " A crossed flag is wrong: its cell is safe." : "";
    return {
      title: title + (steps > 1 ? `: step ${this.#index + 1} of ${steps}` : ""),
      text: sentence(step?.text ?? text) + warning,
      tone,
      marks: [...this.#proofMarks(step), ...mark([cell], role), ...crossed(wrong_flags)],
      focus: cell,
      sight: [cell, ...(step ? [...step.mines, ...step.safe, ...step.counts] : [])],
    };
  }

  #proofMarks(step: Step | undefined): Mark[] {
    if (!step) return [];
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
