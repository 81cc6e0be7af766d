// A replay's slider, over its graph of the win chance. The graph's box is 1 by 1.
import type { Timeline } from "../model/scene";
import { find } from "./dom";

export function drawTimeline(timeline: Timeline | undefined): void {
  const [box, slider] = [find("#timeline"), find("#timeline input")];
  box.hidden = !timeline;
  if (!timeline) return;
  const { at, length, curve, mistakes } = timeline;
  const line = curve.map((point) => `${point.at / length},${1 - point.chance}`).join(" ");
  find("#timeline .curve").setAttribute("points", line);
  find("#timeline .area").setAttribute("points", `0,1 ${line} 1,1`);
  find("#timeline .mistakes").setAttribute("d", mistakes.map((n) => `M${n / length},0v1`).join(""));
  Object.assign(slider, { max: length, value: at });
  find("#timeline .last").textContent = `${length}`;
}
