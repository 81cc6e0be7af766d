// The mouse and fingers on the board.
import type { Cell } from "minewire";
import type { Gesture } from "../model/scene";
import type { Grid } from "./grid";

const LONG_PRESS_MS = 350;
/** Values of `MouseEvent.buttons`. */
const [LEFT, RIGHT] = [1, 2];

export type Play = (gesture: Gesture, cell: Cell) => void;

/** The right button flags as it goes down. The left opens, and any other chords, on release. */
export function watchMouse(grid: Grid, play: Play): void {
  let onRelease: Gesture | undefined;
  grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
  grid.element.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    const isFlag = event.buttons === RIGHT || (event.buttons === LEFT && event.ctrlKey);
    // The middle button would start to scroll.
    if (event.buttons !== LEFT) event.preventDefault();
    onRelease = isFlag ? undefined : event.buttons === LEFT ? "open" : "chord";
    if (isFlag && cell) play("flag", cell);
  });
  addEventListener("mouseup", (event) => {
    const cell = grid.cellOf(event);
    if (onRelease && cell) play(onRelease, cell);
    onRelease = undefined;
  });
}

/** A tap opens, and a long press flags. A finger that scrolls or zooms does neither. */
export function watchTouch(grid: Grid, play: Play): void {
  let press: { cell: Cell; timer: number } | undefined;
  const finish = (gesture?: Gesture) => {
    clearTimeout(press?.timer);
    if (press && gesture) play(gesture, press.cell);
    press = undefined;
  };
  grid.element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // Without this, the browser would report the tap again as the mouse's.
    event.preventDefault();
    finish();
    const cell = event.isPrimary && grid.cellOf(event);
    if (cell) press = { cell, timer: setTimeout(() => finish("flag"), LONG_PRESS_MS) };
  });
  grid.element.addEventListener("pointerup", () => finish("open"));
  grid.element.addEventListener("pointercancel", () => finish());
}
