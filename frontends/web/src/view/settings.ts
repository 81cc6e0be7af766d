// The settings are the next game's rules and the controls. The browser keeps them between visits.
import type { Guesses, HelloReply, Level, StateReply } from "minewire";
import { messageOf, sentence } from "../model/format";
import type { Rules } from "../model/session";
import { find } from "./dom";

/** Choices are a form's values, by the names of its fields. */
type Choices = Record<string, string>;

/** `onDone` gets the engine's refusal, if there is one. */
export type Deal = (rules: Rules, isDaily: boolean, onDone?: (refusal?: unknown) => void) => void;

export class Settings {
  readonly #dialog = find<HTMLDialogElement>("#level");
  readonly #form = find<HTMLFormElement>("form", this.#dialog);
  readonly #chording = find<HTMLInputElement>("#chording");
  /** A cancelled dialog goes back to these values, which were the last to be accepted. */
  #chosen = recall("level");

  constructor(private readonly presets: HelloReply["presets"]) {
    this.#show();
    this.#chording.checked = recall("controls").click_chords !== "false";
  }

  get rules(): Rules {
    const level = this.#field("logic").value;
    return {
      rows: Number(this.#field("rows").value),
      cols: Number(this.#field("cols").value),
      mines: Number(this.#field("mines").value),
      guesses: this.#field("guesses").value as Guesses,
      ...(level !== "classic" && { difficulty: level as Level }),
    };
  }

  get chordsOnClick(): boolean {
    return this.#chording.checked;
  }

  watch(deal: Deal): void {
    find("#new-game").onclick = () => deal(this.rules, false);
    this.#dialog.onclose = () => this.#show();
    this.#form.oninput = ({ target }) => {
      const { name, value, type } = target as HTMLInputElement;
      if (name === "size") this.#fill({ ...this.presets[value] });
      if (type === "number") this.#nameSize();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#form.ariaBusy) return;
      this.#form.ariaBusy = "true";
      deal(this.rules, event.submitter?.id === "daily", (refusal) => this.#settle(refusal));
    };
    this.#chording.onchange = () => remember("controls", { click_chords: `${this.chordsOnClick}` });
  }

  /** Makes the next game like this one, if this one was dealt by the form. */
  follow({ rows, cols, mines, no_guess, difficulty, guesses, origin }: StateReply): void {
    if (origin !== "random") return;
    // A no-guess game of release 0.2 has no level. Most such boards are medium.
    const logic = difficulty ?? (no_guess ? "medium" : "classic");
    this.#chosen = { rows: `${rows}`, cols: `${cols}`, mines: `${mines}`, logic, guesses };
    this.#show();
  }

  /** The dialog stays open until the engine has taken its choices. */
  #settle(refusal: unknown): void {
    this.#form.ariaBusy = null;
    if (refusal) {
      find(".error", this.#form).textContent = sentence(messageOf(refusal));
      return;
    }
    this.#chosen = Object.fromEntries(new FormData(this.#form)) as Choices;
    remember("level", this.#chosen);
    this.#dialog.close();
  }

  #field(name: string): { value: string } {
    return this.#form.elements.namedItem(name) as HTMLInputElement | RadioNodeList;
  }

  #fill(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) {
      Object.assign(this.#field(name) ?? {}, { value });
    }
  }

  #nameSize(): void {
    const { rows, cols, mines } = this.rules;
    const [size] = Object.entries(this.presets).find(
      ([, preset]) => preset.rows === rows && preset.cols === cols && preset.mines === mines,
    ) ?? ["custom"];
    this.#fill({ size });
  }

  #show(): void {
    this.#form.reset();
    this.#fill(this.#chosen);
    if (!this.#form.checkValidity()) this.#form.reset();
    this.#nameSize();
    find(".error", this.#form).textContent = "";
    find("#level-name").textContent = find("[name=size]:checked + b", this.#form).textContent;
  }
}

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
