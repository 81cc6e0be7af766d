// This module fills in the dialogs and opens them. The level's dialog is in settings.ts.
import type { ListedGame } from "../model/autosave";
import { sentence, size } from "../model/format";
import type { Board, Links } from "../model/scene";
import { find, make } from "./dom";

const DATE_STYLE = { dateStyle: "medium", timeStyle: "short" } as const;

function showDialog(id: string): void {
  find<HTMLDialogElement>(`#${id}`).showModal();
}

export function watchDialogs(): void {
  find("#menu").onclick = () => find("#menu").togglePopover(false);
  for (const button of document.querySelectorAll<HTMLElement>("[data-dialog]")) {
    button.onclick = () => showDialog(button.dataset.dialog ?? "");
  }
  for (const button of document.querySelectorAll<HTMLElement>("dialog .close")) {
    button.onclick = () => button.closest("dialog")?.close();
  }
}

/** Opens a dialog, and resolves to the value of the button that closes it, or "" if cancelled. */
async function answerOf(dialog: HTMLDialogElement, first: HTMLElement): Promise<string> {
  dialog.returnValue = "";
  dialog.showModal();
  first.focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

export async function askMines(board: Board, offer?: number, error?: string) {
  const dialog = find<HTMLDialogElement>("#total");
  const input = find<HTMLInputElement>("input", dialog);
  find(".size", dialog).textContent = size(board);
  find(".error", dialog).textContent = error ? sentence(error) : "";
  input.value = `${offer ?? ""}`;
  input.onfocus = () => input.select();
  return (await answerOf(dialog, input)) ? input.valueAsNumber : undefined;
}

export async function askSymbol(symbol: string): Promise<string | undefined> {
  const dialog = find<HTMLDialogElement>("#correction");
  const buttons = [...dialog.querySelectorAll<HTMLButtonElement>("button[value]")];
  // The second click of a double click on the cell may land on a button.
  dialog.onclick = (event) => event.detail < 2;
  for (const button of buttons) button.ariaPressed = `${button.value === symbol}`;
  const current = buttons.find(({ value }) => value === symbol) ?? dialog;
  return (await answerOf(dialog, current)) || undefined;
}

export function showLinks(links: Links): void {
  if (!links.board && !links.position) {
    throw new Error("There is nothing to share: a link needs a first open, or a whole position");
  }
  fillLink(find("#board-link"), links.board);
  fillLink(find("#position-link"), links.position);
  showDialog("share");
}

function fillLink(row: HTMLElement, link: string | undefined): void {
  const [input, button] = [find<HTMLInputElement>("input", row), find("button", row)];
  row.hidden = !link;
  input.value = new URL(link ?? "", location.href).href;
  button.textContent = "Copy";
  button.onclick = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      button.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      button.textContent = "Copy it by hand";
    }
  };
}

type Choices = Record<"resume" | "discard" | "restore", (game: ListedGame) => void>;

export function showUnfinished(games: ListedGame[], choices: Choices): void {
  find("#unfinished ul").replaceChildren(...games.map((game) => makeItem(game, choices)));
  showDialog("unfinished");
}

/** A discarded game keeps its row, so that a second click cannot hit another game's button. */
function makeItem(game: ListedGame, choices: Choices): HTMLElement {
  const when = new Date(game.playedAt).toLocaleString([], DATE_STYLE);
  const resume = make("button", { disabled: game.isDamaged }, "Resume");
  const restore = make("button", { type: "button", hidden: true }, "Restore");
  const discard = make("button", { type: "button" }, "Discard");
  const about = make("span", {}, game.description, make("small", {}, when));
  const setDiscarded = (isDiscarded: boolean) => {
    choices[isDiscarded ? "discard" : "restore"](game);
    about.classList.toggle("discarded", isDiscarded);
    [resume.hidden, restore.hidden, discard.disabled] = [isDiscarded, !isDiscarded, isDiscarded];
    (isDiscarded ? restore : discard).focus();
  };
  // The second click of a double click on Restore lands here.
  resume.onclick = (event) => (event.detail > 1 ? event.preventDefault() : choices.resume(game));
  discard.onclick = () => setDiscarded(true);
  restore.onclick = () => setDiscarded(false);
  return make("li", {}, about, resume, restore, discard);
}
