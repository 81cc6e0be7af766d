// What every part of the model needs to ask the engine.
import { type Engine, RequestError, type Side, type Status } from "minewire";

/** A tenth of the solver's full budget, so that an answer does not hold up the next move. */
export const BUDGET = 15_000_000;

/** A player is waiting for each hint, win chance and review, so the engine takes its longer look. */
export const EFFORT = "deep";

/** The engine holds many games at once. These are the page's. */
export const GAMES = { played: "played", frame: "frame", scratch: "scratch" };

/** What the solver looks at: one of those games, or a position with no mines behind it. */
export type Subject = { game: string } | { board: string[]; mines?: number; cut?: Side[] };

export function isOver({ status }: { status: Status }): boolean {
  return status === "won" || status === "lost";
}

/** Unlike `copy`, this marks neither game as assisted. */
export async function duplicate(engine: Engine, game: string, to: string): Promise<void> {
  const { save } = await engine.save({ game });
  await engine.load({ game: to, save });
}

/** The call's reply, or else its refusal. Any other failure still rejects. */
export function orRefusal<Reply>(call: Promise<Reply>): Promise<Reply | RequestError> {
  return call.catch((error) => (error instanceof RequestError ? error : Promise.reject(error)));
}

/** The call's reply, or nothing if it is refused with one of these codes. */
export async function unless<Reply>(codes: string[], call: Promise<Reply>) {
  const reply = await orRefusal(call);
  if (!(reply instanceof RequestError)) return reply;
  if (!codes.includes(reply.code)) throw reply;
}
