// Joins the model to the view: each input is a task, and the scene after it is drawn.
import type { Cell, Engine, HelloReply } from "minewire";
import type { Gesture, Scene } from "./model/scene";
import { Session } from "./model/session";
import { removeUnfinished } from "./model/storage";
import { askMines, showLinks, showUnfinished, watchDialogs } from "./view/dialogs";
import { find } from "./view/dom";
import { watchImports } from "./view/imports";
import { watchKeys } from "./view/keyboard";
import { clearNotices, showStorageTrouble, tell, tellError } from "./view/notices";
import { watchMouse, watchTouch } from "./view/pointer";
import { RulesForm } from "./view/rules";
import { Screen } from "./view/screen";

export class Page {
  readonly #screen = new Screen();
  readonly #rules: RulesForm;
  readonly #session: Session;
  #scene: Scene | undefined;
  #lastTask: Promise<void> = Promise.resolve();

  constructor(engine: Engine, { presets }: HelloReply) {
    this.#rules = new RulesForm(presets);
    this.#session = new Session(engine, {
      tell,
      askMines,
      confirm: (question) => confirm(question),
      onGame: (state) => this.#rules.follow(state),
    });
  }

  start(): void {
    const session = this.#session;
    this.#run(() => session.start());
    this.#watchBoard();
    this.#watchButtons();
    watchDialogs();
    watchImports((name, getSource) => this.#run(() => session.open(name, getSource)));
    this.#rules.watch((rules) => this.#run(() => session.newGame(rules)));
    document.onvisibilitychange = () => document.hidden && this.#run(() => session.pause());
  }

  #watchBoard(): void {
    const { grid } = this.#screen;
    const play = (gesture: Gesture, cell: Cell) => {
      grid.moveCursor(cell);
      this.#run(() => this.#scene?.play?.(gesture, cell));
    };
    for (const watch of [watchMouse, watchTouch, watchKeys]) watch(grid, play);
  }

  #watchButtons(): void {
    for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
      button.onclick = () => this.#run(() => this.#scene?.actions[button.dataset.action ?? ""]?.());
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
    showUnfinished(await this.#session.keeper.list(), {
      resume: (save) => this.#run(() => this.#session.resume(save)),
      discard: (save) => this.#run(() => removeUnfinished(save)),
    });
  }

  /** Tasks run in turn, so that a quick second click meets the board that the first one left. */
  #run(task: () => unknown): void {
    clearNotices();
    find("main").ariaBusy = "true";
    const turn: Promise<void> = this.#lastTask
      .then(task)
      .catch(tellError)
      .then(async () => {
        this.#scene = await this.#session.scene();
        if (turn === this.#lastTask) this.#draw(this.#scene);
      })
      .catch(tellError)
      .finally(() => {
        find("main").ariaBusy = `${turn !== this.#lastTask}`;
      });
    this.#lastTask = turn;
  }

  #draw(scene: Scene): void {
    const { keeper } = this.#session;
    this.#screen.draw(scene);
    find("#show-unfinished").hidden = keeper.others().length === 0;
    showStorageTrouble(keeper.trouble);
  }
}
