// Draws a scene.
import type { Actions, Figure, Note, Scene } from "../model/scene";
import { fill, find, make } from "./dom";
import { Grid } from "./grid";
import { Stopwatch } from "./stopwatch";
import { drawTimeline } from "./timeline";

export class Screen {
  readonly grid = new Grid(find("#board"));
  readonly #stopwatch = new Stopwatch(find("#clock"));
  #focus: Note["focus"];

  draw(scene: Scene): void {
    const marks = scene.notes.flatMap((note) => note.marks ?? []);
    this.grid.draw(scene.board, marks);
    this.grid.element.ariaReadOnly = `${!scene.play}`;
    this.#stopwatch.draw(scene.clock);
    find("#caption").textContent = scene.caption;
    find("#mines-left").textContent = `${scene.minesLeft}`;
    find("[data-action=odds]").ariaPressed = `${scene.showsOdds}`;
    fill(find("#notes"), scene.notes.map(makeNote));
    drawTimeline(scene.timeline);
    showButtons(scene.actions);
    this.#follow(scene.notes.findLast((note) => note.focus)?.focus);
    showAddress(scene.address ?? "");
  }

  /** Puts the cursor on a new hint or move, once, so that the player can still move it away. */
  #follow(focus: Note["focus"]): void {
    if (focus && focus !== this.#focus) {
      this.grid.moveCursor(focus);
      this.grid.scrollToCursor();
    }
    this.#focus = focus;
  }
}

/** A button that goes passes its focus to the one that takes over its key, if there is one. */
function showButtons(actions: Actions): void {
  const key = document.activeElement?.ariaKeyShortcuts;
  for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
    button.hidden = !actions[button.dataset.action ?? ""];
    if (!button.hidden && button.ariaKeyShortcuts === key) button.focus();
  }
}

function showAddress(hash: string): void {
  if (hash === location.hash) return;
  history.replaceState(null, "", location.pathname + location.search + hash);
}

function makeNote({ title, text, tone, figures = [] }: Note): HTMLElement {
  const parts = [make("h2", {}, title), make("p", {}, text)];
  const list = figures.length > 0 ? [make("dl", {}, ...figures.map(makeFigure))] : [];
  return make("section", { className: `note ${tone ?? ""}` }, ...parts, ...list);
}

function makeFigure([name, value]: Figure): HTMLElement {
  return make("div", {}, make("dt", {}, name), make("dd", {}, value));
}
