// All that the page shows, as plain data. The model makes scenes, and the view draws them.
import type { Cell } from "minewire";

/** Rows of the protocol's cell characters. */
export type Board = string[];

export type Role =
  "count" | "safe" | "guess" | "mine" | "known-safe" | "known-mine" | "move" | "mistake";

/** What is drawn over a cell. A later mark adds to an earlier one, and wins where they differ. */
export interface Mark extends Cell {
  role?: Role;
  letter?: string;
  /** The chance of a mine. Only a proof gives 0 or 100. */
  percent?: number;
  /** Whether its flag is crossed, as one on a safe cell. */
  isWrong?: boolean;
}

export type Figure = [name: string, value: string];

/** A paragraph beside the board, with the marks that it speaks of. */
export interface Note {
  title: string;
  text: string;
  tone?: "good" | "doubtful" | "bad";
  figures?: Figure[];
  marks?: Mark[];
  /** The cell that the cursor goes to. */
  focus?: Cell;
  /** The cells to bring into sight. If not all fit, the later ones win. */
  sight?: Cell[];
}

export interface Clock {
  ms: number;
  state: "running" | "paused" | "stopped";
}

export interface Timeline {
  at: number;
  length: number;
  mistakes: number[];
  curve: { at: number; chance: number }[];
  seek(at: number): void;
}

/** What the player does to a cell. To open a count is to chord on it. */
export type Gesture = "open" | "flag" | "chord";

/** By a button's `data-action`. A button is hidden without its action, and disabled by `null`. */
export type Actions = Record<string, (() => unknown) | null>;

export interface Scene {
  caption: string;
  board: Board;
  minesLeft: number;
  notes: Note[];
  actions: Actions;
  showsOdds: boolean;
  clock?: Clock;
  timeline?: Timeline;
  /** Whether to say how to play. */
  isFresh?: boolean;
  /** For anything but the played game, the link for the address bar, which may be empty. */
  address?: string;
  play?(gesture: Gesture, cell: Cell): Promise<void>;
}

/** A game, a position or a replay. */
export interface Mode {
  scene(): Promise<Scene>;
  links(): Promise<Links>;
}

export interface Links {
  board?: string;
  position?: string;
}

export function symbolAt(board: Board, { row, col }: Cell): string {
  return board[row]?.[col] ?? "";
}

export function hasCount(symbols: string): boolean {
  return /\d/.test(symbols);
}

export function crossed(cells: Cell[]): Mark[] {
  return cells.map(({ row, col }) => ({ row, col, isWrong: true }));
}

export function mark(cells: Cell[], role: Role): Mark[] {
  return cells.map(({ row, col }) => ({ row, col, role }));
}
