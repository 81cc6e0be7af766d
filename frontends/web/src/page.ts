// Joins the model to the view: each input is a task, and the scene after it is drawn.
import type { Cell, Engine, HelloReply, Side } from "minewire";
import type { Gesture, Scene } from "./model/scene";
import { Session } from "./model/session";
import { askMines, askSymbol, showLinks, showUnfinished, watchDialogs } from "./view/dialogs";
import { find } from "./view/dom";
import { watchImports } from "./view/imports";
import { watchKeys } from "./view/keyboard";
import { clearNotices, showStorageTrouble, tell, tellError } from "./view/notices";
import { watchMouse, watchTouch } from "./view/pointer";
import { Screen } from "./view/screen";
import { Settings } from "./view/settings";

export class Page {
  readonly #screen = new Screen(() => this.#enqueue(() => this.#session.keeper.keepClock()));
  readonly #settings: Settings;
  readonly #session: Session;
  #scene: Scene | undefined;
  #lastTask: Promise<unknown> = Promise.resolve();
  /** How many tasks have yet to be drawn. */
  #undrawn = 0;

  constructor(engine: Engine, { presets }: HelloReply) {
    this.#settings = new Settings(presets);
    this.#session = new Session(engine, {
      tell,
      askMines,
      askSymbol,
      confirm: (question) => confirm(question),
      onGame: (state) => this.#settings.follow(state),
    });
  }

  start(): void {
    const session = this.#session;
    this.#run(() => session.start(this.#settings.rules));
    this.#watchBoard();
    this.#watchButtons();
    watchDialogs();
    watchImports(
      (name, getSource) => this.#run(() => session.open(name, getSource)),
      () => this.#run(() => session.backToGame()),
    );
    this.#settings.watch((rules, isDaily, onDone) =>
      this.#run(() => {
        const dealt = isDaily ? session.dailyGame(rules) : session.newGame(rules);
        return onDone ? dealt.then(() => onDone(), onDone) : dealt;
      }),
    );
    document.onvisibilitychange = () => document.hidden && this.#update(() => session.pause());
    addEventListener("storage", () => {
      session.keeper.putBack();
      this.#drawStorage();
    });
  }

  #watchBoard(): void {
    const { grid } = this.#screen;
    const play = (gesture: Gesture, cell: Cell) => {
      grid.moveCursor(cell);
      this.#run(() => this.#scene?.touch(gesture, cell));
    };
    watchMouse(grid, play, () => this.#settings.chordsOnClick);
    watchTouch(grid, play);
    watchKeys(grid, play);
  }

  #watchButtons(): void {
    for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
      button.onclick = () => this.#run(() => this.#scene?.actions[button.dataset.action ?? ""]?.());
    }
    for (const button of document.querySelectorAll<HTMLElement>("[data-side]")) {
      button.onclick = () =>
        this.#run(() => this.#scene?.picture?.flip(button.dataset.side as Side));
    }
    const slider = find<HTMLInputElement>("#timeline input");
    slider.oninput = () => {
      const at = slider.valueAsNumber;
      this.#run(() => this.#scene?.timeline?.seek(at));
    };
    find("#show-links").onclick = () => this.#run(() => this.#session.mode.links().then(showLinks));
    find("#show-unfinished").onclick = () => this.#run(() => this.#listUnfinished());
  }

  async #listUnfinished(): Promise<void> {
    const { keeper } = this.#session;
    showUnfinished(await keeper.list(), {
      resume: (game) => this.#run(() => this.#session.resume(game)),
      discard: (game) => this.#run(() => keeper.discard(game)),
      restore: (game) => this.#run(() => keeper.restore(game)),
    });
  }

  /** Does what the player has asked for. */
  #run(task: () => unknown): void {
    clearNotices();
    this.#update(task);
  }

  /** Does a task, and draws the scene after it, unless another is about to be drawn. */
  #update(task: () => unknown): void {
    this.#undrawn++;
    find("main").ariaBusy = "true";
    this.#enqueue(task);
    this.#enqueue(async () => {
      this.#scene = await this.#session.scene();
      if (this.#undrawn > 1) return;
      this.#drawStorage();
      this.#screen.draw(this.#scene);
    });
    this.#enqueue(() => {
      find("main").ariaBusy = `${--this.#undrawn > 0}`;
    });
  }

  /** Tasks run in turn, so that a quick second click meets the board that the first one left. */
  #enqueue(task: () => unknown): void {
    this.#lastTask = this.#lastTask.then(task).catch(tellError);
  }

  #drawStorage(): void {
    const { keeper } = this.#session;
    find("#show-unfinished").hidden = keeper.others().length === 0;
    showStorageTrouble(keeper.trouble);
  }
}
