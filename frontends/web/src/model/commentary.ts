// This module lays out the engine's review as notes and marks: one note for each move, and one for
// the end of the game. The engine does all the judging.
import type { Engine, GradedMove, PastMove, RateReply, ReviewReply, StatsReply } from "minewire";
import { capitalised, plural, seconds, sentence } from "./format";
import { crossed, type Figure, isSameCell, type Mark, mark, type Note } from "./scene";

const MARKINGS = {
  flag: "A flag is placed.",
  question: "A question mark is placed.",
  none: "A mark is taken away.",
};

const TONES = { won: "good", bad_luck: "doubtful", mistake: "bad" } as const;

/** Returns the engine's verdict on a finished game, with the game's statistics. */
export async function endNote(engine: Engine, game: string, review: ReviewReply): Promise<Note> {
  const { verdict } = review;
  const stats = await engine.stats({ game });
  const rating = await engine.rate({ game });
  const fatal = review.moves.find(({ index }) => index === verdict.index);
  // The verdict's first clause serves as the heading.
  const [, title = "", rest = ""] = /^(.*?)(?:[:.](?: |$)|$)(.*)/.exec(verdict.text) ?? [];
  const better = betterMove(fatal);
  return {
    title,
    text: [rest && sentence(rest), better.legend].filter(Boolean).join(" "),
    tone: TONES[verdict.kind],
    figures: [...speedFigures(stats, verdict.kind === "won"), ...boardFigures(rating, review)],
    marks: better.marks,
    reveal: verdict.mine && [...better.marks, verdict.mine],
  };
}

/** Describes move `at`, counted from 0. It returns undefined past the last move. */
export function moveNote(moves: PastMove[], review: ReviewReply, at: number): Note | undefined {
  const move = moves[at];
  if (!move) return undefined;
  const title = `Move ${at + 1} of ${moves.length}`;
  const plain = { title, marks: mark([move], "move"), focus: move, reveal: [move] };
  const graded = review.moves.find(({ index }) => index === at);
  if (move.mark) return { ...plain, text: MARKINGS[move.mark] };
  if (!graded) return { ...plain, text: "This chord opens nothing." };
  if (graded === review.moves[0]) return { ...plain, text: graded.text ?? "The first open." };
  if (!graded.text) return { ...plain, text: `This ${move.cmd} is provably safe.` };
  if (!graded.mistake) return { ...plain, title: `${title}, a guess`, text: graded.text };
  const better = betterMove(graded);
  const wrongFlags = (at === review.verdict.index && review.verdict.wrong_flags) || [];
  return {
    ...plain,
    title: `${title}, a mistake`,
    text: [graded.text, better.legend].filter(Boolean).join(" "),
    tone: "bad",
    marks: [...mark([move], "mistake"), ...better.marks, ...crossed(wrongFlags)],
    reveal: [...better.marks, move],
  };
}

/** Describes the wait before move `at`, if it was one of the game's longest pauses. */
export function pauseNote({ pauses, moves }: ReviewReply, at: number): Note | undefined {
  const pause = pauses.find(({ index }) => index === at);
  if (!pause) return undefined;
  // The move's note may already call another cell "the ticked cell".
  const { marks } = betterMove(moves.find(({ index }) => index === at));
  const hasOtherTick = marks.some((cell) => cell.role === "safe" && !isSameCell(cell, pause.safe));
  const safe = hasOtherTick ? undefined : pause.safe;
  const rank = pauses.indexOf(pause) + 1;
  return {
    title: rank === 1 ? "The longest pause" : `Pause ${rank} of the ${pauses.length} longest`,
    text: sentence(pause.text) + (safe ? " It proves the ticked cell safe." : ""),
    marks: safe && mark([safe], "safe"),
  };
}

function betterMove(move: GradedMove | undefined): { marks: Mark[]; legend?: string } {
  if (!move?.mistake || !move.best) return { marks: [] };
  if (move.best.risk === 0) {
    return { marks: mark([move.best], "safe"), legend: "The ticked cell was safe." };
  }
  return { marks: mark([move.best], "guess"), legend: "The starred cell was better." };
}

function speedFigures(stats: StatsReply, isWon: boolean): Figure[] {
  const { bbbv, solved_bbbv, bbbv_per_second, efficiency, estimated_seconds } = stats;
  const figures: [string, string | undefined][] = [
    ["Time", seconds(stats.seconds)],
    ["3BV/s", bbbv_per_second?.toFixed(2)],
    ["Estimated time", isWon || !estimated_seconds ? undefined : seconds(estimated_seconds)],
    ["3BV", isWon ? `${bbbv}` : `${solved_bbbv} of ${bbbv}`],
    ["ZiNi", `${stats.zini}`],
    ["Clicks", `${stats.left + stats.right + stats.double}`],
    ["Efficiency", efficiency === undefined ? undefined : `${Math.round(efficiency * 100)}%`],
  ];
  return figures.filter((figure): figure is Figure => figure[1] !== undefined);
}

/** Gives the board's difficulty, unless the first open was a mine or the budget ran out. */
function boardFigures({ difficulty, rounds }: RateReply, review: ReviewReply): Figure[] {
  if (review.needs_guess === undefined) return [];
  if (difficulty === "guess") return [["Board", "Needs a guess"]];
  const times = difficulty === "easy" ? "" : `, ${plural(rounds[difficulty], "round")}`;
  return [["Board", capitalised(difficulty) + times]];
}
