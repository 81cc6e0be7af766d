// A replay's slider, over its graph. The graph's box is 1 by 1.
import type { Timeline } from "../model/scene";
import { fill, find, make } from "./dom";

export function drawTimeline(timeline: Timeline | undefined): void {
  const [box, slider] = [find("#timeline"), find("#timeline input")];
  box.hidden = !timeline;
  if (!timeline) return;
  const { at, length, graph, mistakes, pauses } = timeline;
  const line = graph.points.map((point) => `${point.at / length},${1 - point.height}`).join(" ");
  find(".curve", box).setAttribute("points", line);
  find(".area", box).setAttribute("points", `0,1 ${line} 1,1`);
  find(".mistakes", box).setAttribute("d", mistakes.map((n) => `M${n / length},0v1`).join(""));
  find(".pauses", box).setAttribute("d", pauses.map((n) => `M${n / length},.9h0`).join(""));
  fill(
    find(".scale", box),
    graph.scale.map((label) => make("span", {}, label)),
  );
  find(".title", box).textContent = graph.title;
  find(".last", box).textContent = `${length}`;
  Object.assign(slider, { max: length, value: at });
}
