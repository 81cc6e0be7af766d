// Compiles only if the generated types tell replies and requests apart. It is never run.
import type { Reply, Status } from "../generated/reply.schema.js";
import type { Engine } from "../src/engine.js";

export function narrow(reply: Reply): string | Status | number {
  // @ts-expect-error: only a refusal has an error
  reply.error;
  if (!reply.ok) return reply.error.code;
  // @ts-expect-error: not every success has a status
  reply.status;
  if (reply.cmd === "open") return reply.status;
  if (reply.cmd === "hint") return reply.risk;
  return reply.cmd;
}

export async function ask(engine: Engine): Promise<string[]> {
  // @ts-expect-error: no such command
  await engine.ask({ cmd: "dig" });
  // @ts-expect-error: col is missing
  await engine.ask({ cmd: "open", row: 0 });
  // @ts-expect-error: a field of another command
  await engine.ask({ cmd: "open", row: 0, col: 0, mark: "flag" });
  // @ts-expect-error: no such preset
  await engine.ask({ cmd: "new", preset: "exprt" });
  // @ts-expect-error: a move reply has no board
  (await engine.ask({ cmd: "undo" })).board;
  return (await engine.ask({ cmd: "state" })).board;
}
