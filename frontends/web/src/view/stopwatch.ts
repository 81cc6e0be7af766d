// Shows the engine's clock, and counts on from it between moves.
import type { Clock } from "../model/scene";
import { find } from "./dom";

export class Stopwatch {
  #timer: number | undefined;

  constructor(private readonly onSecond: () => void) {}

  draw(clock: Clock | undefined): void {
    clearTimeout(this.#timer);
    find("#clock").hidden = !clock;
    if (!clock) return;
    const start = performance.now() - clock.ms;
    const seconds = Math.floor(clock.ms / 1000);
    find("#time").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    find("#paused").hidden = clock.state !== "paused";
    const tick = () => {
      this.draw({ ms: performance.now() - start, state: "running" });
      this.onSecond();
    };
    if (clock.state === "running") this.#timer = setTimeout(tick, 1000 - (clock.ms % 1000));
  }
}
