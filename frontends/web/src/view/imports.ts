// This module takes files and text from a link, a paste, a drop and the Open dialog.
import { fileSource, type Source, textSource } from "../model/sources";
import { watchAddress } from "./address";
import { find, isTyping } from "./dom";

/** A text field takes seconds to lay out much more than this. */
const MAX_FIELD_CHARS = 100_000;

type Open = (name: string, getSource: () => Source | Promise<Source>) => void;

export function watchImports(open: Open, backToGame: () => void): void {
  addEventListener("paste", (event) => isTyping(event) || openData(open, event.clipboardData));
  watchDrops(open);
  watchDialog(open);
  watchAddress((link) => open("the link", () => textSource(link)), backToGame);
}

function watchDrops(open: Open): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    find<HTMLDialogElement>("#open").close();
    openData(open, event.dataTransfer);
  });
}

function watchDialog(open: Open): void {
  const dialog = find<HTMLDialogElement>("#open");
  const text = find<HTMLTextAreaElement>("textarea", dialog);
  const chooser = find<HTMLInputElement>("[type=file]", dialog);
  dialog.addEventListener("submit", () => openText(open, text.value));
  dialog.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (pasted ? pasted.length <= MAX_FIELD_CHARS : !event.clipboardData?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
    openData(open, event.clipboardData);
  });
  chooser.addEventListener("change", () => {
    dialog.close();
    if (chooser.files?.[0]) openFile(open, chooser.files[0]);
    // Clearing the value lets the same file fire "change" again.
    chooser.value = "";
  });
}

function openData(open: Open, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (file && !(text && file.type.startsWith("image/"))) openFile(open, file);
  else if (text) openText(open, text);
}

function openFile(open: Open, file: File): void {
  open(file.name, () => fileSource(file));
}

function openText(open: Open, text: string): void {
  open("the pasted text", () => textSource(text));
}
