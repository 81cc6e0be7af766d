// The screen draws a scene: the board and its layers, the clock, the notes and the timeline.

import type { Side } from "minewire";
import type {
  Actions,
  Board,
  Clock,
  Figure,
  Note,
  Picture,
  Point,
  Scene,
  Timeline,
} from "../model/scene";
import { showAddress } from "./address";
import { fill, find, make } from "./dom";
import { Grid } from "./grid";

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

  /** Scrolls to a new note's cells only once, so that the player can still scroll away. */
  #follow({ notes, isFresh }: Scene): void {
    const note = notes.findLast(({ reveal }) => reveal);
    const key = JSON.stringify([note?.title, note?.reveal, isFresh]);
    if (key === this.#followed) return;
    this.#followed = key;
    find("#texts").scrollTop = 0;
    if (note || isFresh) this.grid.reveal(note?.reveal ?? []);
    if (!note?.focus) return;
    this.grid.moveCursor(note.focus);
    if (document.activeElement === document.body) this.grid.focus();
  }
}

/** A button that is hidden passes its focus to the visible button with the same key, if any. */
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

/** Only the board's part of the picture is drawn, and the style sheet stretches it to the cells. */
function drawPicture(picture: Picture | undefined, board: Board): void {
  find("#layers").classList.toggle("pictured", picture !== undefined);
  if (!picture) return;
  const { image, grid, cut } = picture;
  const [width, height] = [
    grid.cell_width * (board[0]?.length ?? 0),
    grid.cell_height * board.length,
  ];
  const canvas = Object.assign(find<HTMLCanvasElement>("#picture"), { width, height });
  canvas
    .getContext("2d")
    ?.drawImage(image, grid.x, grid.y, width, height, 0, 0, canvas.width, canvas.height);
  for (const button of document.querySelectorAll<HTMLElement>("[data-side]")) {
    button.ariaPressed = `${cut.includes(button.dataset.side as Side)}`;
  }
}

function drawTrail(trail: Point[], board: Board): void {
  const end = trail.at(-1);
  find("#trail").setAttribute("viewBox", `0 0 ${board[0]?.length} ${board.length}`);
  find("#trail polyline").setAttribute("points", trail.map(({ x, y }) => `${x},${y}`).join(" "));
  find("#trail path").setAttribute("d", end ? `M${end.x},${end.y}h0` : "");
}

/** The stopwatch shows the engine's clock, and counts on from it between moves. */
class Stopwatch {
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

/** Draws a replay's slider over its graph, whose SVG view box is 1 by 1. */
function drawTimeline(timeline: Timeline | undefined): void {
  const [box, slider] = [find("#timeline"), find("#timeline input")];
  box.hidden = !timeline;
  if (!timeline) return;
  const { at, length, graph, mistakes, pauses } = timeline;
  const line = graph.points.map((point) => `${point.at / length},${1 - point.height}`).join(" ");
  find(".curve", box).setAttribute("points", line);
  find(".area", box).setAttribute("points", `0,1 ${line} 1,1`);
  find(".mistakes", box).setAttribute("d", mistakes.map((n) => `M${n / length},0v1`).join(""));
  find(".pauses", box).setAttribute("d", pauses.map((n) => `M${n / length},.9h0`).join(""));
  fill(
    find(".scale", box),
    graph.scale.map((label) => make("span", {}, label)),
  );
  find(".title", box).textContent = graph.title;
  find(".last", box).textContent = `${length}`;
  Object.assign(slider, { max: length, value: at });
}
