// The player's choices, which the browser keeps for the next visit: the next game, and the controls.
import type { HelloReply, Preset, StateReply } from "minewire";
import type { Rules } from "../model/session";
import { find } from "./dom";

export class Settings {
  readonly #dialog = find<HTMLDialogElement>("#level");
  readonly #form = find<HTMLFormElement>("form", this.#dialog);
  /** The form's values as they were last accepted, which a dialog that is cancelled goes back to. */
  #chosen = recall("level");

  constructor(private readonly presets: HelloReply["presets"]) {
    this.#show();
  }

  get rules(): Rules {
    return { preset: this.#value("size") as Preset, no_guess: this.#value("logic") !== "classic" };
  }

  watch(newGame: (rules: Rules) => void): void {
    find("#new-game").onclick = () => newGame(this.rules);
    this.#dialog.onclose = () => this.#show();
    this.#form.onsubmit = () => {
      this.#chosen = Object.fromEntries(new FormData(this.#form)) as Choices;
      remember("level", this.#chosen);
      newGame(this.rules);
    };
  }

  /** Makes the next game like this one, if this one was dealt by the form. */
  follow({ rows, cols, mines, no_guess, origin }: StateReply): void {
    const [size] = Object.entries(this.presets).find(
      ([, preset]) => preset.rows === rows && preset.cols === cols && preset.mines === mines,
    ) ?? [undefined];
    if (origin !== "random" || !size) return;
    this.#chosen = { ...this.#chosen, size, logic: no_guess ? "no-guess" : "classic" };
    this.#show();
  }

  #value(name: string): string {
    return (this.#form.elements.namedItem(name) as RadioNodeList).value;
  }

  #show(): void {
    this.#form.reset();
    for (const [name, value] of Object.entries(this.#chosen)) {
      Object.assign(this.#form.elements.namedItem(name) ?? {}, { value });
    }
    find("#level-name").textContent = find("[name=size]:checked + b", this.#form).textContent;
  }
}

type Choices = Record<string, string>;

function recall(name: string): Choices {
  try {
    return Object.fromEntries(new URLSearchParams(localStorage.getItem(`minewire.${name}`) ?? ""));
  } catch {
    return {};
  }
}

function remember(name: string, choices: Choices): void {
  try {
    localStorage.setItem(`minewire.${name}`, `${new URLSearchParams(choices)}`);
  } catch {
    // The choices then last for this visit, and the page already says that storage is refused.
  }
}
