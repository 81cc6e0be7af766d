// The mouse and fingers on the board.
import type { Cell } from "minewire";
import { type Gesture, hasCount } from "../model/scene";
import { isTyping } from "./dom";
import type { Grid } from "./grid";

const LONG_PRESS_MS = 350;
/** A finger that has moved further than this is dragging. */
const MAX_DRIFT_PX = 10;
/** Values of `MouseEvent.buttons`. */
const [LEFT, RIGHT] = [1, 2];
/** A value of `MouseEvent.button`. */
const MIDDLE = 1;

export type Play = (gesture: Gesture, cell: Cell) => void;

/**
 * The right button flags as it goes down. The left opens, and any other chords, on release. On a
 * count the right one waits too, so that a chord by both buttons counts as one click.
 */
export function watchMouse(grid: Grid, play: Play, chordsOnClick: () => boolean): void {
  let onRelease: Gesture | undefined;
  let pressed: EventTarget | null = null;
  grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
  grid.element.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    const isFlag = event.buttons === RIGHT || (event.buttons === LEFT && event.ctrlKey);
    const onClick = chordsOnClick() ? "press" : "open";
    // The middle button would start to scroll.
    if (event.buttons !== LEFT) event.preventDefault();
    pressed = event.target;
    onRelease = isFlag ? "flag" : event.buttons === LEFT ? onClick : "chord";
    if (!isFlag || !cell || hasCount((event.target as HTMLElement).dataset.symbol ?? "")) return;
    onRelease = undefined;
    play("flag", cell);
  });
  addEventListener("mouseup", (event) => {
    const cell = grid.cellOf(event);
    // A right button that is let go over another cell plants no flag there.
    const isAstray = onRelease === "flag" && event.target !== pressed;
    if (onRelease && cell && !isAstray) play(onRelease, cell);
    onRelease = undefined;
  });
  // On Linux the middle button pastes: in Chromium at `mouseup`, and in Firefox at `auxclick`.
  for (const type of ["mouseup", "auxclick"] as const) {
    addEventListener(type, (event) => {
      if (event.button === MIDDLE && !isTyping(event)) event.preventDefault();
    });
  }
}

interface Press {
  cell: Cell;
  start: PointerEvent;
  timer: number;
  isLong: boolean;
}

/**
 * A tap opens. A long press shows a flag, and plants it as the finger lifts. A finger that drags,
 * zooms or stops a glide does neither.
 */
export function watchTouch(grid: Grid, play: Play): void {
  let press: Press | undefined;
  /** The cell of a short press that has ended, until the browser confirms it as a click. */
  let tapped: Cell | undefined;
  const hold = () => {
    if (!press) return;
    press.isLong = true;
    grid.showHeld(press.cell);
    navigator.vibrate?.(15);
  };
  const finish = ({ isLifted = false } = {}) => {
    tapped = undefined;
    if (!press) return;
    clearTimeout(press.timer);
    grid.showHeld(undefined);
    // A slow device may report a glide only after the touch that stopped it.
    if (isLifted && !grid.viewport.wasGlidingAt(press.start.timeStamp)) {
      if (press.isLong) play("flag", press.cell);
      else tapped = press.cell;
    }
    press = undefined;
  };
  grid.element.addEventListener("pointerdown", (start) => {
    finish();
    if (start.pointerType === "mouse") return;
    // Without this, the browser would report the tap again as the mouse's.
    start.preventDefault();
    const cell = grid.cellOf(start);
    if (!cell || !start.isPrimary || grid.viewport.wasGlidingAt(start.timeStamp)) return;
    press = { cell, start, timer: setTimeout(hold, LONG_PRESS_MS), isLong: false };
  });
  grid.element.addEventListener("pointermove", ({ x, y }) => {
    if (press && Math.hypot(x - press.start.x, y - press.start.y) > MAX_DRIFT_PX) finish();
  });
  grid.element.addEventListener("pointerup", () => finish({ isLifted: true }));
  // A browser sends no click for a tap that stops a glide, even before the page has heard of it.
  grid.element.addEventListener("click", () => {
    if (tapped) play("press", tapped);
    tapped = undefined;
  });
  grid.element.addEventListener("pointercancel", () => finish());
}
