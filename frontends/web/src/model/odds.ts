// A position's odds, its win chance and its best guesses.
import type { AnalyzeReply, Engine, EvaluateReply, RatedMove } from "minewire";
import { BUDGET, type Subject, unless } from "./asking";
import {
  type Board,
  crossed,
  type Figure,
  hasCount,
  type Mark,
  type Note,
  symbolAt,
} from "./scene";
import { chance, plural, wholePercent } from "./words";

const GUESSES_LISTED = 3;
/** The cells away from the counts share one chance. Written on this many, it would be noise. */
const CROWD = 20;

export async function oddsNote(engine: Engine, subject: Subject, board: Board): Promise<Note> {
  const question = { ...subject, budget: BUDGET };
  const odds = await engine.analyze(question);
  const rating = await unless(["game_over"], engine.evaluate({ ...question, top: GUESSES_LISTED }));
  if (rating?.moves[0]?.risk === 0 && !board.some(hasCount)) {
    return { title: winChance(rating), text: "The first open is safe, wherever it is." };
  }
  const guesses = rating && odds.safe_cells.length === 0 ? rating.moves : [];
  const usual = usualChance(odds);
  return {
    title: rating ? winChance(rating) : "No safe cell is left to open",
    text: explain(odds, usual, guesses),
    figures: guesses.map(guessFigure),
    marks: [
      ...riskMarks(odds, board, usual),
      ...proofMarks(odds, board),
      ...guesses.map(guessMark),
    ],
  };
}

function winChance({ basis, win_chance }: EvaluateReply): string {
  return `Win chance ${basis === "rough" ? "roughly " : ""}${chance(win_chance)}`;
}

function explain(odds: AnalyzeReply, usual: number | undefined, guesses: RatedMove[]): string {
  const safe = odds.safe_cells.length;
  const sentences = [
    `Small numbers are the ${odds.exact ? "" : "estimated "}percent chance of a mine.`,
    usual && `Plain cells have ${chance(usual)}.`,
    safe > 0 && `No need to guess: ${plural(safe, "cell")} proved safe.`,
    guesses.length > 0 && "The best guesses are ranked.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function usualChance({ probabilities }: AnalyzeReply): number | undefined {
  const tally = new Map<number, number>();
  for (const risk of probabilities.flat().filter(isUncertain)) {
    tally.set(risk, (tally.get(risk) ?? 0) + 1);
  }
  const most = Math.max(CROWD, ...tally.values());
  return [...tally.keys()].find((risk) => tally.get(risk) === most);
}

function isUncertain(risk: number): boolean {
  return risk > 0 && risk < 1;
}

/** A flag gets its odds even where they are the usual ones, since it is no plain cell. */
function riskMarks({ probabilities }: AnalyzeReply, board: Board, usual?: number): Mark[] {
  return probabilities.flatMap((risks, row) =>
    risks.flatMap((risk, col) => {
      const isPlain = risk === usual && symbolAt(board, { row, col }) !== "F";
      return isUncertain(risk) && !isPlain ? { row, col, percent: wholePercent(risk) } : [];
    }),
  );
}

function proofMarks({ safe_cells, mine_cells }: AnalyzeReply, board: Board): Mark[] {
  return [
    ...safe_cells.map((cell) => ({ ...cell, percent: 0 })),
    ...mine_cells.map((cell) => ({ ...cell, percent: 100 })),
    ...crossed(safe_cells.filter((cell) => symbolAt(board, cell) === "F")),
  ];
}

function guessMark({ row, col, risk }: RatedMove, index: number): Mark {
  return { row, col, role: "guess", letter: `${index + 1}`, percent: wholePercent(risk) };
}

function guessFigure({ win_chance }: RatedMove, index: number): Figure {
  return [`Guess ${index + 1} wins`, chance(win_chance)];
}
