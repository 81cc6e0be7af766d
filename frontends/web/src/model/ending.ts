// The end of a game: its figures, its luck, and whether a loss could have been avoided.
import type { Engine, GradedMove, ReviewReply, StatsReply } from "minewire";
import { BUDGET } from "./asking";
import { betterMove, isMistake, judge } from "./grades";
import type { Figure, Note } from "./scene";
import { plural, points } from "./words";

export interface Ending {
  review: ReviewReply;
  /** The move that lost the game. */
  fatal: GradedMove | undefined;
  note: Note;
}

export async function endingOf(engine: Engine, game: string): Promise<Ending> {
  const { status } = await engine.state({ game });
  const review = await engine.review({ game, budget: BUDGET });
  const figures = [...luckFigures(review), ...speedFigures(await engine.stats({ game }))];
  const fatal = status === "lost" ? review.moves.at(-1) : undefined;
  const verdict = fatal ? loss(review, fatal) : win(review);
  return { review, fatal, note: { ...verdict, figures, sight: fatal && [fatal] } };
}

function win({ moves }: ReviewReply): Note {
  const guesses = moves.filter(({ grade }) => grade !== "safe").length;
  const text = guesses
    ? `The board was cleared with ${guesses} ${guesses === 1 ? "guess" : "guesses"}.`
    : "The board was cleared by logic alone.";
  return { title: "Won", text, tone: "good" };
}

function loss({ moves }: ReviewReply, fatal: GradedMove): Note {
  if (moves.length === 1) {
    const text = "Nothing could have warned of a mine on the first move.";
    return { title: "Lost to bad luck", text, tone: "doubtful" };
  }
  return {
    title: isMistake(fatal) ? "Lost to a mistake" : "Lost to bad luck",
    text: (fatal.cmd === "chord" ? "The chord trusted a wrong flag. " : "") + judge(fatal),
    tone: isMistake(fatal) ? "bad" : "doubtful",
    marks: betterMove(fatal),
  };
}

function luckFigures({ moves, luck, loss }: ReviewReply): Figure[] {
  const mistakes = moves.filter(isMistake).length;
  return [
    ["Luck", points(luck, "exceptZero")],
    mistakes ? [`${plural(mistakes, "mistake")} cost`, points(loss)] : ["Mistakes", "None"],
  ];
}

function speedFigures({ seconds, bbbv, solved_bbbv }: StatsReply): Figure[] {
  return [
    ["Time", `${seconds.toFixed(2)} s`],
    ["3BV", solved_bbbv < bbbv ? `${solved_bbbv} of ${bbbv}` : `${bbbv}`],
  ];
}
