// All that the page shows, as plain data. The model makes scenes, and the view draws them.
import type { Cell, PixelGrid, Side } from "minewire";

/** Rows of the protocol's cell characters. */
export type Board = string[];

export type Role =
  | "count"
  | "safe"
  | "guess"
  | "mine"
  | "known-safe"
  | "known-mine"
  | "asked"
  | "asked-mine"
  | "move"
  | "mistake"
  | "lost"
  | "unmet";

/** What is drawn over a cell. A later mark adds to an earlier one, and wins where they differ. */
export interface Mark extends Cell {
  role?: Role;
  letter?: string;
  /** The chance of a mine. Only a proof gives 0 or 100. */
  percent?: number;
  /** Whether its flag is crossed, as one on a safe cell. */
  isWrong?: boolean;
  /** Whether the reader of a picture is unsure of it. */
  isDoubtful?: boolean;
}

export type Figure = [name: string, value: string];

/** A paragraph beside the board, with the marks that it speaks of. */
export interface Note {
  title: string;
  text: string;
  /** Further paragraphs. */
  details?: string[];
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

export interface Graph {
  title: string;
  /** The labels of its top, its middle and its bottom. */
  scale: string[];
  /** A height runs from 0 to 1. */
  points: { at: number; height: number }[];
}

export interface Timeline {
  at: number;
  length: number;
  mistakes: number[];
  pauses: number[];
  graph: Graph;
  seek(at: number): unknown;
}

/** A place on the board, in cells from its top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** The screenshot that lies under a board. */
export interface Picture {
  image: ImageBitmap;
  grid: PixelGrid;
  cut: Side[];
  /** Makes a cut side the board's edge, or an edge a cut. */
  flip(side: Side): unknown;
}

/** What the player does to a cell. A press opens a covered cell, and chords on a count. */
export type Gesture = "press" | "open" | "flag" | "chord";

/** By a button's `data-action`. A button is hidden without its action, and disabled by `null`. */
export type Actions = Record<string, (() => unknown) | null>;

export interface Scene {
  caption: string;
  board: Board;
  minesLeft: number | undefined;
  notes: Note[];
  actions: Actions;
  /** The state of each action that is a switch. */
  pressed: Record<string, boolean>;
  clock?: Clock;
  timeline?: Timeline;
  /** The path of a replay's mouse. */
  trail?: Point[];
  picture?: Picture;
  isPlayable?: boolean;
  /** Whether to say how to play. */
  isFresh?: boolean;
  /** For anything but the played game, the link for the address bar, which may be empty. */
  address?: string;
  touch(gesture: Gesture, cell: Cell): unknown;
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

export function isSameCell(cell: Cell, other: Cell | undefined): boolean {
  return cell.row === other?.row && cell.col === other.col;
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
