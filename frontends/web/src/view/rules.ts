// The form that chooses the next game.
import type { HelloReply, Preset, StateReply } from "minewire";
import type { Rules } from "../model/session";
import { find } from "./dom";

export class RulesForm {
  readonly #form = find("#rules");
  readonly #preset = find<HTMLSelectElement>("#preset");
  readonly #noGuess = find<HTMLInputElement>("#no-guess");

  constructor(private readonly presets: HelloReply["presets"]) {}

  watch(newGame: (rules: Rules) => void): void {
    const onChoice = (event: Event) => {
      event.preventDefault();
      newGame({ preset: this.#preset.value as Preset, no_guess: this.#noGuess.checked });
    };
    this.#form.addEventListener("change", onChoice);
    this.#form.addEventListener("submit", onChoice);
  }

  /** Makes the next game like this one, if it is one that the form can deal. */
  follow({ rows, cols, mines, no_guess, origin }: StateReply): void {
    const [preset] = Object.entries(this.presets).find(
      ([, size]) => size.rows === rows && size.cols === cols && size.mines === mines,
    ) ?? [this.#preset.value];
    this.#preset.value = preset;
    if (origin !== "layout") this.#noGuess.checked = no_guess;
  }
}
