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
  const [step, gesture, cell] = [STEPS[key], GESTURES[key], grid.cellOf(event)];
  const button = gesture === "press" ? buttonOf(event) : buttonFor(key);
  // In a review the arrows have buttons, and move the cursor only with Shift.
  if (step && (event.shiftKey || !button)) return () => grid.stepCursor(...step);
  if (button) return () => button.click();
  if (gesture && cell) return () => play(gesture, cell);
  // The cursor shows itself before it acts.
  if (gesture) return () => grid.stepCursor(0, 0);
}

function buttonOf({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest("button") : null;
}

function buttonFor(key: string): HTMLElement | undefined {
  const buttons = document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]:not([hidden])");
  return [...buttons].find((button) => button.ariaKeyShortcuts?.toLowerCase() === key);
}
