// Shows the engine's clock, and counts on from it between moves.
import type { Clock } from "../model/scene";

export class Stopwatch {
  #timer: number | undefined;

  constructor(private readonly element: HTMLElement) {}

  draw(clock: Clock | undefined): void {
    clearTimeout(this.#timer);
    this.element.hidden = !clock;
    if (!clock) return;
    const start = performance.now() - clock.ms;
    const seconds = Math.floor(clock.ms / 1000);
    this.element.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    const tick = () => this.draw({ ms: performance.now() - start, running: true });
    if (clock.running) this.#timer = setTimeout(tick, 1000 - (clock.ms % 1000));
  }
}
