// The keys of the board. A button's own key is its `aria-keyshortcuts` in index.html.
import type { Gesture } from "../model/scene";
import { isTyping } from "./dom";
import type { Grid } from "./grid";
import type { Play } from "./pointer";

const STEPS: Record<string, [down: number, right: number]> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
};
const GESTURES: Record<string, Gesture> = { " ": "open", enter: "open", f: "flag" };

export function watchKeys(grid: Grid, play: Play): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    const [button, step, gesture] = [buttonFor(key), STEPS[key], GESTURES[key]];
    const cell = grid.cellOf(event);
    if (step && (cell || !button)) moveCursor(grid, ...step);
    else if (button) button.click();
    else if (gesture && cell) play(gesture, cell);
    // The cursor shows itself before it acts.
    else if (gesture && event.target === document.body) moveCursor(grid, 0, 0);
    else return;
    event.preventDefault();
  });
}

function buttonFor(key: string): HTMLElement | undefined {
  const buttons = document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]:not([hidden])");
  return [...buttons].find((button) => button.ariaKeyShortcuts?.toLowerCase() === key);
}

function moveCursor(grid: Grid, down: number, right: number): void {
  grid.stepCursor(down, right);
  grid.focus();
  grid.scrollToCursor();
}
