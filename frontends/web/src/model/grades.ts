// The review's opinion of one move, in words and marks.
import type { GradedMove } from "minewire";
import { type Mark, mark } from "./scene";
import { chance, wholePercent } from "./words";

export function isMistake(move: GradedMove): boolean {
  return move.grade === "worse_guess" || move.grade === "needless_guess" || isProvedMine(move);
}

/** For a move that was not proved safe. */
export function judge(move: GradedMove): string {
  if (!isMistake(move)) {
    const isFiftyFifty = Math.abs(move.risk - 0.5) < 1e-9;
    return `${isFiftyFifty ? "It was a fifty-fifty." : riskOf(move)} No move was better.`;
  }
  if (move.grade === "needless_guess") {
    return `${riskOf(move)} ${move.best ? "The ticked" : "Another"} cell was provably safe.`;
  }
  if (!move.best) return `${riskOf(move)} There was a better guess.`;
  const [better, played] = [move.best.win_chance, move.win_chance ?? 0].map(chance);
  return `${riskOf(move)} The starred cell was a better guess: it wins ${better}, not ${played}.`;
}

export function betterMove(move: GradedMove): Mark[] {
  if (!move.best || !isMistake(move)) return [];
  return mark([move.best], move.grade === "needless_guess" ? "safe" : "guess");
}

function isProvedMine({ risk, exact }: GradedMove): boolean {
  return risk === 1 && exact;
}

function riskOf(move: GradedMove): string {
  if (isProvedMine(move)) return "The counts proved that there was a mine.";
  return `The move had a risk of ${move.exact ? "" : "roughly "}${wholePercent(move.risk)}%.`;
}
