// The whole model shares these constants and helpers for its requests to the engine.
import { type Engine, RequestError, type Side, type Status } from "minewire";

/** A third of the solver's full budget pays for nearly every deep search, and bounds the wait. */
export const BUDGET = 50_000_000;

/** A player is waiting for each hint, win chance and review, so the engine searches deeply. */
export const EFFORT = "deep";

/**
 * The engine holds games by name. `played` is the player's game, `frame` is the position that a
 * replay shows, and `scratch` is for temporary use.
 */
export const GAMES = { played: "played", frame: "frame", scratch: "scratch" };

/** The solver analyses either a named game or a bare position, which has no layout behind it. */
export type Target = { game: string } | { board: string[]; mines?: number; cut?: Side[] };

export function isOver({ status }: { status: Status }): boolean {
  return status === "won" || status === "lost";
}

/** Copies a game. Unlike the `copy` request, this marks neither game as assisted. */
export async function duplicate(engine: Engine, game: string, to: string): Promise<void> {
  const { save } = await engine.save({ game });
  await engine.load({ game: to, save });
}

/** Resolves to the reply, or to the error if the engine refuses. Other failures still reject. */
export function orRefusal<Reply>(call: Promise<Reply>): Promise<Reply | RequestError> {
  return call.catch((error) => (error instanceof RequestError ? error : Promise.reject(error)));
}

/** Resolves to the reply, or to undefined if the engine refuses with one of `codes`. */
export async function ignoreRefusal<Reply>(codes: string[], call: Promise<Reply>) {
  const reply = await orRefusal(call);
  if (!(reply instanceof RequestError)) return reply;
  if (!codes.includes(reply.code)) throw reply;
}
