// The viewport is the frame that the board scrolls in. Only the player or `reveal` scrolls it.
import { find } from "./dom";

/** A glide (inertial scrolling) sends an event each frame, so one this recent may not be over. */
const GLIDE_MS = 150;

export class Viewport {
  readonly #frame = find("#frame");
  readonly #strut = find("#strut");
  #isFingerScroll = false;
  #glidedAt = Number.NEGATIVE_INFINITY;

  constructor() {
    // The browser cancels a finger's pointer as it begins to scroll with it.
    this.#frame.addEventListener("pointercancel", () => {
      this.#isFingerScroll = true;
    });
    this.#frame.addEventListener("scrollend", () => {
      this.#isFingerScroll = false;
    });
    this.#frame.addEventListener("scroll", ({ timeStamp }) => {
      if (this.#isFingerScroll) this.#glidedAt = timeStamp;
      this.#update();
    });
    new ResizeObserver(() => this.#showEdges()).observe(this.#frame);
    new ResizeObserver(() => this.reveal([])).observe(find("#board"));
  }

  wasGlidingAt(time: number): boolean {
    return time - this.#glidedAt < GLIDE_MS;
  }

  /**
   * Scrolls as little as it can to show the elements. The later ones win if they do not all fit.
   */
  reveal(elements: Element[]): void {
    this.#strut.style.translate = "";
    for (const element of elements) element.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#update();
  }

  /**
   * The frame grows when the panel under it shrinks, and a browser would then pull down a board
   * that is scrolled to its end. So an unseen strut always reaches the bottom of the frame.
   */
  #update(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#frame;
    const scrolled = Math.min(scrollTop, scrollHeight - clientHeight);
    this.#strut.style.translate = `0 ${scrolled}px`;
    this.#showEdges();
  }

  /** Marks each edge beyond which there is more of the board. */
  #showEdges(): void {
    const frame = this.#frame.getBoundingClientRect();
    const board = find("#board").getBoundingClientRect();
    const hidden = {
      top: frame.top - board.top,
      bottom: board.bottom - frame.bottom,
      left: frame.left - board.left,
      right: board.right - frame.right,
    };
    for (const [side, pixels] of Object.entries(hidden)) find(`.more.${side}`).hidden = pixels < 2;
  }
}
