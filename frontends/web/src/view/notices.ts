// A notice is a message that stays until the player's next action.
import { EngineDiedError } from "minewire";
import { messageOf, sentence } from "../model/format";
import { find, make } from "./dom";

export function notify(message: string, className = ""): void {
  const notices = find("#notices");
  const text = sentence(message);
  if (!notices.textContent?.includes(text)) notices.append(make("p", { className }, text));
}

export function notifyError(error: unknown): void {
  const advice = error instanceof EngineDiedError ? ". Reload the page to go on" : "";
  notify(messageOf(error) + advice, "error");
}

export function clearNotices(): void {
  find("#notices").replaceChildren();
}

/** Unlike a notice, this warning stays for as long as the storage fails. */
export function showStorageError(error: string | undefined): void {
  const warning = find("#not-kept");
  warning.hidden = !error;
  find("span", warning).textContent = error ?? "";
}
