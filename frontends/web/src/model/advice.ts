// This module shows the solver's help with a position: a hint or an answer about a cell, with its
// proof step by step, and the odds.
import type {
  AnalyzeReply,
  Cell,
  Engine,
  EvaluateReply,
  ExplainReply,
  HintReply,
  RatedMove,
  Step,
} from "minewire";
import { chance, plural, sentence } from "./format";
import { BUDGET, EFFORT, ignoreRefusal, type Target } from "./requests";
import {
  type Actions,
  type Board,
  crossed,
  type Figure,
  hasCount,
  isSameCell,
  type Mark,
  mark,
  type Note,
  type Role,
  symbolAt,
} from "./scene";

const ASKING: Note = {
  title: "Ask about a cell",
  text: "Choose a covered cell. It will not be opened.",
};

export class Advice {
  /** While this is true, choosing a cell asks about the cell and does not open it. */
  isAsking = false;
  #wantsOdds: boolean;
  #walkthrough: Walkthrough | undefined;
  /** A proof hides the odds while it is shown, because both draw on the cells. */
  #hidesOdds = false;

  constructor(
    private readonly engine: Engine,
    private readonly target: () => Target,
    { wantsOdds = false } = {},
  ) {
    this.#wantsOdds = wantsOdds;
  }

  get pressed(): Record<string, boolean> {
    return { odds: this.#showsOdds, ask: this.isAsking };
  }

  /** Returns the advice buttons. Among equally simple hints, the one nearest to `near` is given. */
  actions(near?: Cell): Actions {
    const steps = this.#walkthrough?.actions();
    return {
      ...steps,
      ...(steps?.nextStep === undefined && { hint: () => this.hint(near) }),
      ask: () => this.#toggleAsking(),
      odds: () => this.#toggleOdds(),
    };
  }

  async notes(board: Board): Promise<Note[]> {
    const odds = this.#showsOdds ? [await oddsNote(this.engine, this.target(), board)] : [];
    const proof = this.#walkthrough?.note();
    // A hint's tick or star needs the room that the odds would take on its cell.
    const hinted = this.#walkthrough?.claim.isHint ? this.#walkthrough.claim.cell : undefined;
    for (const note of odds) note.marks = note.marks?.filter((cell) => !isSameCell(cell, hinted));
    return [...(this.isAsking ? [ASKING] : []), ...(proof ? [proof] : []), ...odds];
  }

  async hint(near?: Cell, { keepsOdds = false } = {}): Promise<void> {
    const hint = await this.engine.hint({
      ...this.target(),
      near,
      effort: EFFORT,
      budget: BUDGET,
    });
    this.#show(new Walkthrough(hintClaim(hint)), !keepsOdds);
  }

  /** Explains a covered cell. For an open cell, it returns undefined and changes nothing. */
  async explain({ row, col }: Cell): Promise<ExplainReply | undefined> {
    const question = { ...this.target(), row, col, budget: BUDGET };
    const answer = await ignoreRefusal(["already_open"], this.engine.explain(question));
    if (answer) this.#show(new Walkthrough(explanationClaim({ row, col }, answer)), !!answer.steps);
    return answer;
  }

  /** Drops the current hint or answer. Call it when the board has changed. */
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

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const CLAIM_STYLES = {
  safe: { title: "The ticked cell is safe", tone: "good", role: "safe" },
  guess: { title: "The starred cell is the best guess", tone: "doubtful", role: "guess" },
  mine: { title: "The ringed cell is a mine", tone: "bad", role: "asked-mine" },
  unknown: { title: "The ringed cell is not certain", tone: "doubtful", role: "asked" },
} satisfies Record<string, Pick<Note, "title" | "tone"> & { role: Role }>;

interface Claim {
  cell: Cell;
  kind: keyof typeof CLAIM_STYLES;
  text: string;
  steps?: Step[];
  wrong_flags: Cell[];
  isHint: boolean;
}

function hintClaim(hint: HintReply): Claim {
  return { ...hint, cell: { row: hint.row, col: hint.col }, text: hint.reason, isHint: true };
}

function explanationClaim(cell: Cell, explanation: ExplainReply): Claim {
  return { ...explanation, cell, isHint: false };
}

class Walkthrough {
  readonly #steps: Step[];
  /** The player sees the last step, and any other whose mines are not already flagged. */
  readonly #shown: Step[];
  #index = 0;

  constructor(readonly claim: Claim) {
    this.#steps = claim.steps ?? [];
    this.#shown = this.#steps.filter((step) => !step.flagged || step === this.#steps.at(-1));
  }

  /** Returns the buttons that step through the proof. After an explanation, Hint replaces Next. */
  actions(): Actions {
    const go = (by: number) => () => {
      this.#index += by;
    };
    if (this.#shown.length < 2) return {};
    const previousStep = this.#index > 0 ? go(-1) : null;
    if (this.#index + 1 < this.#shown.length) return { previousStep, nextStep: go(1) };
    return this.claim.isHint ? { previousStep, nextStep: null } : { previousStep };
  }

  note(): Note {
    const { cell, kind, text, wrong_flags } = this.claim;
    const { title, tone, role } = CLAIM_STYLES[kind];
    const [step, steps] = [this.#shown[this.#index], this.#shown.length];
    const warning = wrong_flags.length > 0 ? " A crossed flag is wrong: its cell is safe." : "";
    return {
      title: title + (steps > 1 ? `: step ${this.#index + 1} of ${steps}` : ""),
      text: sentence(step?.text ?? text) + warning,
      tone,
      marks: [...this.#proofMarks(step), ...mark([cell], role), ...crossed(wrong_flags)],
      focus: cell,
      reveal: [cell, ...(step ? [...step.mines, ...step.safe, ...step.counts] : [])],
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

const MAX_GUESSES_LISTED = 3;

async function oddsNote(engine: Engine, target: Target, board: Board): Promise<Note> {
  const question = { ...target, budget: BUDGET };
  const odds = await engine.analyze({ ...question, percents: true });
  const marks = riskMarks(odds, board);
  // Part of a board has no win chance.
  if ("cut" in target) return { title: "Odds", text: oddsText(odds, []), marks };
  const evaluation = engine.evaluate({ ...question, top: MAX_GUESSES_LISTED, effort: EFFORT });
  const rating = await ignoreRefusal(["game_over"], evaluation);
  if (!rating) return { title: "No safe cell is left to open", text: "", marks };
  if (!board.some(hasCount) && odds.percents?.flat().every((percent) => percent === 0)) {
    return { title: winChance(rating), text: "The first open is safe, wherever it is." };
  }
  const guesses = odds.safe_cells.length === 0 ? rating.moves : [];
  return {
    title: winChance(rating),
    text: oddsText(odds, guesses),
    figures: guesses.map(guessFigure),
    marks: [...marks, ...guesses.map((guess, index) => guessMark(odds, guess, index))],
  };
}

function winChance({ basis, win_chance }: EvaluateReply): string {
  return `Win chance ${basis === "rough" ? "roughly " : ""}${chance(win_chance)}`;
}

function oddsText({ safe_cells, exact, usual_risk }: AnalyzeReply, guesses: RatedMove[]): string {
  const sentences = [
    `Small numbers are the ${exact ? "" : "estimated "}percent chance of a mine.`,
    usual_risk && `Plain cells have ${chance(usual_risk)}.`,
    safe_cells.length > 0 && `No need to guess: ${plural(safe_cells.length, "cell")} proved safe.`,
    guesses.length > 0 && "The best guesses are ranked.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Marks covered cells with their risks. A cell with the usual risk stays blank unless flagged. */
function riskMarks(odds: AnalyzeReply, board: Board): Mark[] {
  const { percents = [], probabilities, usual_risk, safe_cells } = odds;
  const risks = percents.flatMap((line, row) =>
    line.flatMap((percent, col) => {
      const symbol = symbolAt(board, { row, col });
      const isPlain = probabilities[row]?.[col] === usual_risk && symbol !== "F";
      return hasCount(symbol) || isPlain ? [] : { row, col, percent };
    }),
  );
  return [...risks, ...crossed(safe_cells.filter((cell) => symbolAt(board, cell) === "F"))];
}

function guessMark({ percents }: AnalyzeReply, { row, col }: RatedMove, index: number): Mark {
  return { row, col, role: "guess", letter: `${index + 1}`, percent: percents?.[row]?.[col] };
}

function guessFigure({ win_chance }: RatedMove, index: number): Figure {
  return [`Guess ${index + 1} wins`, chance(win_chance)];
}
