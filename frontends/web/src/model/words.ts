// Numbers and messages, as a player reads them.
import type { Board } from "./scene";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The engine's messages are written to follow a colon; ours stand alone. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Never 0 or 100, which would promise what only a proof can. */
export function wholePercent(value: number): number {
  return Math.min(Math.max(Math.round(value * 100), 1), 99);
}

/** To a tenth of a percent, and 0% or 100% only for a certainty. */
export function chance(value: number): string {
  if (value === 0 || value === 1) return `${value * 100}%`;
  return `${Math.min(Math.max(value * 100, 0.1), 99.9).toFixed(1)}%`;
}

/** A difference between two chances. */
export function points(difference: number, signDisplay: "auto" | "exceptZero" = "auto"): string {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return `${(difference * 100).toLocaleString("en", { signDisplay, ...digits })} points`;
}

export function size(board: Board, mines: number): string {
  return `${board.length} × ${board[0]?.length}, ${plural(mines, "mine")}`;
}
