// Draws a scene.
import type { Actions, Figure, Note, Scene } from "../model/scene";
import { showAddress } from "./address";
import { fill, find, make } from "./dom";
import { Grid } from "./grid";
import { drawPicture, drawTrail } from "./layers";
import { Stopwatch } from "./stopwatch";
import { drawTimeline } from "./timeline";

export class Screen {
  readonly grid = new Grid(find("#board"));
  readonly #stopwatch: Stopwatch;
  #followed = "";

  constructor(onSecond: () => void) {
    this.#stopwatch = new Stopwatch(onSecond);
  }

  draw(scene: Scene): void {
    const marks = scene.notes.flatMap((note) => note.marks ?? []);
    this.grid.draw(scene.board, marks);
    this.grid.element.ariaReadOnly = `${!scene.isPlayable}`;
    drawPicture(scene.picture, scene.board);
    drawTrail(scene.trail ?? [], scene.board);
    this.#stopwatch.draw(scene.clock);
    find("#caption").textContent = scene.caption;
    find("#mines-left").textContent = `${scene.minesLeft ?? "?"}`;
    for (const [action, isPressed] of Object.entries(scene.pressed)) {
      find(`[data-action=${action}]`).ariaPressed = `${isPressed}`;
    }
    fill(find("#notes"), scene.notes.map(makeNote));
    find("#welcome").hidden = !scene.isFresh || scene.notes.length > 0;
    drawTimeline(scene.timeline);
    showButtons(scene.actions);
    this.#follow(scene);
    showAddress(scene.address);
  }

  /** Goes to the cells of a new note once, so that the player can still move away from them. */
  #follow({ notes, isFresh }: Scene): void {
    const note = notes.findLast(({ sight }) => sight);
    const subject = JSON.stringify([note?.title, note?.sight, isFresh]);
    if (subject === this.#followed) return;
    this.#followed = subject;
    find("#texts").scrollTop = 0;
    if (note || isFresh) this.grid.reveal(note?.sight ?? []);
    if (!note?.focus) return;
    this.grid.moveCursor(note.focus);
    if (document.activeElement === document.body) this.grid.focus();
  }
}

/** A button that goes passes its focus to the one that takes over its key, if there is one. */
function showButtons(actions: Actions): void {
  const key = document.activeElement?.ariaKeyShortcuts;
  for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
    const action = actions[button.dataset.action ?? ""];
    button.hidden = action === undefined;
    // Unlike `disabled`, this lets a button keep the focus.
    button.ariaDisabled = `${action === null}`;
    if (!button.hidden && button.ariaKeyShortcuts === key) button.focus();
  }
}

function makeNote({ title, text, details = [], tone, figures = [] }: Note): HTMLElement {
  const paragraphs = [text, ...details].filter(Boolean).map((words) => make("p", {}, words));
  const parts = [make("h2", {}, title), ...paragraphs];
  const list = figures.length > 0 ? [make("dl", {}, ...figures.map(makeFigure))] : [];
  return make("section", { className: `note ${tone ?? ""}` }, ...parts, ...list);
}

function makeFigure([name, value]: Figure): HTMLElement {
  return make("div", {}, make("dt", {}, name), make("dd", {}, value));
}
