// A position's odds, its win chance and its best guesses.
import type { AnalyzeReply, Engine, EvaluateReply, RatedMove } from "minewire";
import { BUDGET, EFFORT, type Subject, unless } from "./asking";
import {
  type Board,
  crossed,
  type Figure,
  hasCount,
  type Mark,
  type Note,
  symbolAt,
} from "./scene";
import { chance, plural } from "./words";

const GUESSES_LISTED = 3;

export async function oddsNote(engine: Engine, subject: Subject, board: Board): Promise<Note> {
  const question = { ...subject, budget: BUDGET };
  const odds = await engine.analyze({ ...question, percents: true });
  const marks = riskMarks(odds, board);
  // Part of a board has no win chance.
  if ("cut" in subject) return { title: "Odds", text: explain(odds, []), marks };
  const evaluation = engine.evaluate({ ...question, top: GUESSES_LISTED, effort: EFFORT });
  const rating = await unless(["game_over"], evaluation);
  if (!rating) return { title: "No safe cell is left to open", text: "", marks };
  if (!board.some(hasCount) && odds.percents?.flat().every((percent) => percent === 0)) {
    return { title: winChance(rating), text: "The first open is safe, wherever it is." };
  }
  const guesses = odds.safe_cells.length === 0 ? rating.moves : [];
  return {
    title: winChance(rating),
    text: explain(odds, guesses),
    figures: guesses.map(guessFigure),
    marks: [...marks, ...guesses.map((guess, index) => guessMark(odds, guess, index))],
  };
}

function winChance({ basis, win_chance }: EvaluateReply): string {
  return `Win chance ${basis === "rough" ? "roughly " : ""}${chance(win_chance)}`;
}

function explain({ safe_cells, exact, usual_risk }: AnalyzeReply, guesses: RatedMove[]): string {
  const sentences = [
    `Small numbers are the ${exact ? "" : "estimated "}percent chance of a mine.`,
    usual_risk && `Plain cells have ${chance(usual_risk)}.`,
    safe_cells.length > 0 && `No need to guess: ${plural(safe_cells.length, "cell")} proved safe.`,
    guesses.length > 0 && "The best guesses are ranked.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** A flag gets its odds even where they are the usual ones, since it is no plain cell. */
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
