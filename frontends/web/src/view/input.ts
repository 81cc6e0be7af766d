// This module turns mouse, touch and keyboard input into gestures on the board. A button's key is
// its `aria-keyshortcuts` in index.html.
import type { Cell } from "minewire";
import { type Gesture, hasCount } from "../model/scene";
import { isTyping } from "./dom";
import type { Grid } from "./grid";

const LONG_PRESS_MS = 350;
/** A finger that has moved further than this is dragging. */
const MAX_DRIFT_PX = 10;
/** These are values of `MouseEvent.buttons`. */
const [LEFT, RIGHT] = [1, 2];
/** This is a value of `MouseEvent.button`. */
const MIDDLE = 1;

export type Play = (gesture: Gesture, cell: Cell) => void;

/**
 * The right button flags when it is pressed. The left button opens on release, and the middle
 * button or both buttons chord on release. On a count, the right button also waits for its release,
 * so that a chord with both buttons counts as one click.
 */
export function watchMouse(grid: Grid, play: Play, chordsOnClick: () => boolean): void {
  let onRelease: Gesture | undefined;
  let pressed: EventTarget | null = null;
  grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
  grid.element.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    const isFlag = event.buttons === RIGHT || (event.buttons === LEFT && event.ctrlKey);
    const onClick = chordsOnClick() ? "press" : "open";
    // By default, the middle button would start to scroll.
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
    const leftTheCell = onRelease === "flag" && event.target !== pressed;
    if (onRelease && cell && !leftTheCell) play(onRelease, cell);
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
  /** This holds the cell of a finished tap until the browser confirms the tap with a click. */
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

const ARROWS: Record<string, [down: number, right: number]> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
};
const GESTURES: Record<string, Gesture> = { " ": "press", enter: "press", f: "flag" };

export function watchKeys(grid: Grid, play: Play): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const act = actionFor(event, grid, play);
    if (!act) return;
    event.preventDefault();
    // Only the arrows repeat, so that a held key cannot undo or deal game after game.
    if (!event.repeat || event.key.startsWith("Arrow")) act();
  });
  // A button that is clicked leaves the focus where it was, so the keys go on working the board.
  addEventListener("mousedown", (event) => {
    if (buttonOf(event) && !isTyping(event)) event.preventDefault();
  });
}

function actionFor(event: KeyboardEvent, grid: Grid, play: Play): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const [step, gesture, cell] = [ARROWS[key], GESTURES[key], grid.cellOf(event)];
  const button = gesture === "press" ? buttonOf(event) : buttonFor(key);
  // In a review the arrows have buttons, and move the cursor only with Shift.
  if (step && (event.shiftKey || !button)) return () => grid.stepCursor(...step);
  if (button) return () => button.click();
  if (gesture && cell) return () => play(gesture, cell);
  // When no cell has the focus, the key only shows the cursor.
  if (gesture) return () => grid.stepCursor(0, 0);
}

function buttonOf({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest("button") : null;
}

function buttonFor(key: string): HTMLElement | undefined {
  const buttons = document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]:not([hidden])");
  return [...buttons].find((button) => button.ariaKeyShortcuts?.toLowerCase() === key);
}
