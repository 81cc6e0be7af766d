// The win chance over a replay.
import type { Engine, GradedMove } from "minewire";
import { BUDGET, GAMES } from "./asking";
import type { Ending } from "./ending";
import type { Timeline } from "./scene";

const SAMPLES = 40;

/** The start, evenly spaced positions, the position before each guess, and the end. */
export async function winCurve(
  engine: Engine,
  game: string,
  { review, fatal }: Ending,
  length: number,
): Promise<Timeline["curve"]> {
  const curve = [{ at: 0, chance: review.start_chance }];
  const gap = Math.ceil(review.moves.length / SAMPLES);
  const samples = review.moves.filter(({ grade }, n) => n % gap === 0 || grade !== "safe");
  for (const move of samples.filter((move) => move !== review.moves[0])) {
    curve.push({ at: move.index, chance: await chanceBefore(engine, game, move) });
  }
  return [...curve, { at: length, chance: fatal ? 0 : 1 }];
}

async function chanceBefore(engine: Engine, game: string, move: GradedMove): Promise<number> {
  if (move.best) return move.best.win_chance;
  await engine.copy({ game, to: GAMES.scratch, at: move.index });
  const question = { game: GAMES.scratch, top: 1, budget: BUDGET / 10 };
  return (await engine.evaluate(question)).win_chance;
}
