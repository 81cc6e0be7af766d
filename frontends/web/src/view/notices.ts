// Messages that last until the player does something else.
import { EngineDiedError } from "minewire";
import { messageOf, sentence } from "../model/words";
import { find, make } from "./dom";

export function tell(message: string, className = ""): void {
  const notices = find("#notices");
  const text = sentence(message);
  if (!notices.textContent?.includes(text)) notices.append(make("p", { className }, text));
}

export function tellError(error: unknown): void {
  const advice = error instanceof EngineDiedError ? ". Reload the page to go on" : "";
  tell(messageOf(error) + advice, "trouble");
}

export function clearNotices(): void {
  find("#notices").replaceChildren();
}

/** This one lasts as long as its cause. */
export function showStorageTrouble(trouble: string | undefined): void {
  const warning = find("#not-kept");
  warning.hidden = !trouble;
  find("span", warning).textContent = trouble ?? "";
}
