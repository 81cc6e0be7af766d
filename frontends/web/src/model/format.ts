// These functions format numbers and messages for the player.
import type { StateReply } from "minewire";
import type { Board } from "./scene";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Turns an engine's message, which is written to follow a colon, into a sentence. */
export function sentence(message: string): string {
  return capitalised(message) + (/[.?!]$/.test(message) ? "" : ".");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Formats a chance to a tenth of a percent. Only a certainty is shown as 0% or 100%. */
export function chance(value: number): string {
  if (value === 0 || value === 1) return `${value * 100}%`;
  return `${Math.min(Math.max(value * 100, 0.1), 99.9).toFixed(1)}%`;
}

export function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}

export function size(board: Board, mines?: number): string {
  const total = mines === undefined ? "" : `, ${plural(mines, "mine")}`;
  return `${board.length} × ${board[0]?.length}${total}`;
}

/** Describes a game's size and rules. `day` is the date of a daily board. */
export function description(state: Omit<StateReply, "cmd">, day?: string): string {
  const { board, mines, no_guess, difficulty, guesses } = state;
  const parts = [
    day && `Board of ${day}`,
    size(board, mines),
    no_guess && (difficulty ?? "no guessing"),
    guesses !== "chance" && `${guesses} guesses`,
  ];
  return parts.filter(Boolean).join(", ");
}
