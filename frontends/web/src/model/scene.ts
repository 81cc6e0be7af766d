// A scene is everything that the page shows, as plain data. The model makes scenes, and the view
// draws them.
import type { Cell, PixelGrid, Side } from "minewire";

/** A board is a list of rows, in the protocol's cell characters. */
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

/** A mark is drawn over a cell. A cell's marks are merged, and a later one wins a conflict. */
export interface Mark extends Cell {
  role?: Role;
  letter?: string;
  /** This is the chance of a mine. Only a proof gives 0 or 100. */
  percent?: number;
  /** A wrong flag, which stands on a safe cell, is crossed out. */
  isWrong?: boolean;
  /** A cell is doubtful if the picture reader is unsure of it. */
  isDoubtful?: boolean;
}

export type Figure = [name: string, value: string];

/** A note is a paragraph beside the board, with the marks that its text refers to. */
export interface Note {
  title: string;
  text: string;
  /** These paragraphs follow the text. */
  details?: string[];
  tone?: "good" | "doubtful" | "bad";
  figures?: Figure[];
  marks?: Mark[];
  /** The cursor moves to this cell. */
  focus?: Cell;
  /** The board scrolls to show these cells. If they do not all fit, the later ones are shown. */
  reveal?: Cell[];
}

export interface Clock {
  ms: number;
  state: "running" | "paused" | "stopped";
}

export interface Graph {
  title: string;
  /** These labels go at the top, the middle and the bottom of the vertical axis. */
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

/** A point is measured in cells from the board's top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** A picture is the screenshot that is drawn under a board. */
export interface Picture {
  image: ImageBitmap;
  grid: PixelGrid;
  cut: Side[];
  /** Switches a side between being cut and being the board's edge. */
  flip(side: Side): unknown;
}

/** A gesture acts on a cell. A press opens a covered cell, and chords on a count. */
export type Gesture = "press" | "open" | "flag" | "chord";

/** Each key is a button's `data-action`. A missing key hides the button, and null disables it. */
export type Actions = Record<string, (() => unknown) | null>;

export interface Scene {
  caption: string;
  board: Board;
  minesLeft: number | undefined;
  notes: Note[];
  actions: Actions;
  /** This tells which toggle buttons are on. */
  pressed: Record<string, boolean>;
  clock?: Clock;
  timeline?: Timeline;
  /** The trail is the path of a replay's mouse. */
  trail?: Point[];
  picture?: Picture;
  isPlayable?: boolean;
  /** A fresh game has no move yet, so the page says how to play. */
  isFresh?: boolean;
  /** A position or a replay sets this link for the address bar. It may be empty. */
  address?: string;
  touch(gesture: Gesture, cell: Cell): unknown;
}

/** A mode is what the page shows: a game, a position or a replay. */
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
