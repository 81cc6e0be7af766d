// A replay's graph, from the review's curve.
import type { CurvePoint } from "minewire";
import type { Graph } from "./scene";

/** Where good play always wins, the win chance is flat until the end, so the graph shows the pace. */
export function graphOf(curve: CurvePoint[]): Graph {
  const isFlat = curve.slice(0, -1).every(({ win_chance }) => win_chance === 1);
  const top = Math.ceil(Math.max(...curve.map(({ pace }) => pace)));
  if (isFlat && top > 0) {
    const points = curve.map(({ index, pace }) => ({ at: index, height: pace / top }));
    return { title: "Pace, in 3BV/s", scale: [`${top}`, `${top / 2}`, "0"], points };
  }
  const points = curve.map(({ index, win_chance }) => ({ at: index, height: win_chance }));
  return { title: "Win chance", scale: ["100%", "50%", "0"], points };
}
