// What a replay says about each of its moves.
import type { GradedMove, PastMove, ReviewReply } from "minewire";
import { betterMove, isMistake, judge } from "./grades";
import { mark, type Note } from "./scene";
import { points } from "./words";

const MARKINGS = {
  flag: "A flag is placed.",
  question: "A question mark is placed.",
  none: "A mark is taken away.",
};

/** There is none at the end, where no move is left. */
export function moveNote(moves: PastMove[], review: ReviewReply, at: number): Note | undefined {
  const move = moves[at];
  if (!move) return undefined;
  const title = `Move ${at + 1} of ${moves.length}`;
  const plain = { title, marks: mark([move], "move"), focus: move, sight: [move] };
  const graded = review.moves.find(({ index }) => index === at);
  if (move.mark) return { ...plain, text: MARKINGS[move.mark] };
  if (!graded) return { ...plain, text: "This chord opens nothing." };
  if (graded === review.moves[0]) return { ...plain, text: "The first open." };
  if (graded.grade === "safe") return { ...plain, text: `This ${move.cmd} is provably safe.` };
  if (isMistake(graded)) return { ...plain, ...mistakeNote(title, graded) };
  return { ...plain, title: `${title}, a guess`, text: judge(graded) };
}

function mistakeNote(title: string, move: GradedMove): Note {
  return {
    title: `${title}, a mistake`,
    text: `${judge(move)} The mistake cost ${points(move.loss ?? 0)} of win chance.`,
    tone: "bad",
    marks: [...mark([move], "mistake"), ...betterMove(move)],
  };
}
