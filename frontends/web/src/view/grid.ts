// The grid draws the board with one element for each cell. Its cursor is the one cell that the Tab
// key stops at.
import type { Cell } from "minewire";
import { type Board, type Mark, type Role, symbolAt } from "../model/scene";
import { find, make } from "./dom";
import { Viewport } from "./viewport";

/** More columns than this do not fit across a phone. */
const PHONE_COLS = 16;

export class Grid {
  readonly viewport = new Viewport();
  #cells: HTMLElement[][] = [];
  #cursor: Cell = { row: 0, col: 0 };

  constructor(readonly element: HTMLElement) {}

  draw(board: Board, marks: Mark[]): void {
    const [rows, cols] = [board.length, board[0]?.length ?? 0];
    if (rows !== this.#cells.length || cols !== this.#cells[0]?.length) this.#build(rows, cols);
    const merged = new Map<HTMLElement | undefined, Mark>();
    for (const mark of marks)
      merged.set(this.#at(mark), { ...merged.get(this.#at(mark)), ...mark });
    for (const [row, elements] of this.#cells.entries()) {
      for (const [col, element] of elements.entries()) {
        drawCell(element, symbolAt(board, { row, col }), merged.get(element));
      }
    }
  }

  cellOf({ target }: Event): Cell | undefined {
    const { row, col } = target instanceof HTMLElement ? target.dataset : ({} as DOMStringMap);
    return row && col ? { row: Number(row), col: Number(col) } : undefined;
  }

  /** A cell that is off the board leaves the cursor where it is. */
  moveCursor({ row, col }: Cell): void {
    const [from, to] = [this.#at(this.#cursor), this.#at({ row, col })];
    if (!to) return;
    if (from) from.tabIndex = -1;
    to.tabIndex = 0;
    this.#cursor = { row, col };
    if (from === document.activeElement) to.focus({ preventScroll: true });
  }

  /** Moves the cursor as the screen shows it, since a phone may have the board on its side. */
  stepCursor(down: number, right: number): void {
    const { row, col } = this.#cursor;
    const isTurned = getComputedStyle(this.element).writingMode === "vertical-rl";
    const [rows, cols] = isTurned ? [-right, down] : [down, right];
    this.moveCursor({ row: row + rows, col: col + cols });
    this.focus();
    this.reveal([this.#cursor]);
  }

  focus(): void {
    this.#at(this.#cursor)?.focus({ preventScroll: true });
  }

  reveal(cells: Cell[]): void {
    this.viewport.reveal(cells.flatMap((cell) => this.#at(cell) ?? []));
  }

  /** Shows the cell that a long press is about to flag or unflag. */
  showHeld(cell: Cell | undefined): void {
    this.element.querySelector(".held")?.classList.remove("held");
    if (cell) this.#at(cell)?.classList.add("held");
  }

  #at({ row, col }: Cell): HTMLElement | undefined {
    return this.#cells[row]?.[col];
  }

  #build(rows: number, cols: number): void {
    this.#cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => makeCell(row, col)),
    );
    const lines = this.#cells.map((cells) => make("div", { role: "row" }, ...cells));
    this.element.replaceChildren(...lines);
    const layers = find("#layers");
    layers.style.setProperty("--rows", `${rows}`);
    layers.style.setProperty("--cols", `${cols}`);
    layers.classList.toggle("wide", cols > Math.max(rows, PHONE_COLS));
    this.moveCursor({ row: Math.floor(rows / 2), col: Math.floor(cols / 2) });
  }
}

function makeCell(row: number, col: number): HTMLElement {
  const element = make("div", { role: "gridcell", className: "cell", tabIndex: -1 });
  Object.assign(element.dataset, { row, col });
  return element;
}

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

function drawCell(element: HTMLElement, symbol: string, mark: Partial<Mark> = {}): void {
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
