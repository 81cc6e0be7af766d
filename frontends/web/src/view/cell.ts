// One cell, as attributes for the style sheet and a label for a screen reader.
import type { Mark, Role } from "../model/scene";

const SYMBOLS: Record<string, string> = {
  "#": "covered",
  F: "flag",
  "?": "question mark",
  "@": "opened mine",
  "*": "mine",
  X: "wrong flag",
};

const ROLES: Record<Role, string> = {
  count: "marked count",
  safe: "ticked as safe",
  guess: "starred as a good guess",
  mine: "proved a mine",
  "known-safe": "proved safe",
  "known-mine": "proved a mine earlier",
  asked: "ringed",
  "asked-mine": "ringed as a mine",
  move: "the move",
  mistake: "the mistaken move",
  lost: "the cell that lost",
  unmet: "a red count that cannot be met",
};

export function drawCell(element: HTMLElement, symbol: string, mark: Partial<Mark> = {}): void {
  const { role, letter, percent, isWrong, isDoubtful } = mark;
  const risk = percent === undefined ? "" : `${percent}% a mine`;
  const parts = [
    SYMBOLS[symbol] ?? symbol,
    role && ROLES[role],
    letter,
    risk,
    isWrong && "crossed as wrong",
    isDoubtful && "hard to read",
  ];
  const label = parts.filter(Boolean).join(", ");
  if (element.ariaLabel === label) return;
  element.ariaLabel = label;
  const data = { symbol, role, letter, percent, wrong: isWrong, doubtful: isDoubtful };
  for (const [name, value] of Object.entries(data)) {
    if (value === undefined) delete element.dataset[name];
    else element.dataset[name] = `${value}`;
  }
  element.style.setProperty("--risk", `${percent ?? 0}%`);
}
