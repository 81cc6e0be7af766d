// The page joins the model to the view. Each input becomes a task, and the page draws the scene
// that results from it.
import type { Cell, Engine, HelloReply, Side } from "minewire";
import type { Gesture, Scene } from "./model/scene";
import { Session } from "./model/session";
import { askMines, askSymbol, showLinks, showUnfinished, watchDialogs } from "./view/dialogs";
import { find } from "./view/dom";
import { watchImports } from "./view/imports";
import { watchKeys, watchMouse, watchTouch } from "./view/input";
import { clearNotices, notify, notifyError, showStorageError } from "./view/notices";
import { Screen } from "./view/screen";
import { Settings } from "./view/settings";

export class Page {
  readonly #screen = new Screen(() => this.#enqueue(() => this.#session.autosave.saveClock()));
  readonly #settings: Settings;
  readonly #session: Session;
  #scene: Scene | undefined;
  #lastTask: Promise<unknown> = Promise.resolve();
  /** The number of queued tasks whose scenes have not been drawn yet. */
  #pendingDraws = 0;

  constructor(engine: Engine, { presets }: HelloReply) {
    this.#settings = new Settings(presets);
    this.#session = new Session(engine, {
      notify,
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
      session.autosave.saveIfMissing();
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
    const { autosave } = this.#session;
    showUnfinished(await autosave.list(), {
      resume: (game) => this.#run(() => this.#session.resume(game)),
      discard: (game) => this.#run(() => autosave.discard(game)),
      restore: (game) => this.#run(() => autosave.restore(game)),
    });
  }

  /** Runs a task that the player asked for, after clearing the last task's notices. */
  #run(task: () => unknown): void {
    clearNotices();
    this.#update(task);
  }

  /** Runs a task and draws the resulting scene, unless a later task will draw its own. */
  #update(task: () => unknown): void {
    this.#pendingDraws++;
    find("main").ariaBusy = "true";
    this.#enqueue(task);
    this.#enqueue(async () => {
      this.#scene = await this.#session.scene();
      if (this.#pendingDraws > 1) return;
      this.#drawStorage();
      this.#screen.draw(this.#scene);
    });
    this.#enqueue(() => {
      find("main").ariaBusy = `${--this.#pendingDraws > 0}`;
    });
  }

  /** Tasks run one at a time, so a quick second click acts on the board that the first one left. */
  #enqueue(task: () => unknown): void {
    this.#lastTask = this.#lastTask.then(task).catch(notifyError);
  }

  #drawStorage(): void {
    const { autosave } = this.#session;
    find("#show-unfinished").hidden = autosave.others().length === 0;
    showStorageError(autosave.error);
  }
}
