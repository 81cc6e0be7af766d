// This file compiles only if the package's types tell replies and requests apart. It is never run.
import { type Engine, loadEngine, type Reply, type Status, spawnEngine } from "minewire";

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

export async function request(engine: Engine): Promise<string[]> {
  // @ts-expect-error: no such command
  await engine.request({ cmd: "dig" });
  // @ts-expect-error: col is missing
  await engine.request({ cmd: "open", row: 0 });
  // @ts-expect-error: a field of another command
  await engine.request({ cmd: "open", row: 0, col: 0, mark: "flag" });
  // @ts-expect-error: a move reply has no board
  (await engine.request({ cmd: "undo" })).board;
  return (await engine.request({ cmd: "state" })).board;
}

export async function methods(engine: Engine): Promise<number> {
  // @ts-expect-error: open needs its cell
  await engine.open();
  // @ts-expect-error: no such preset
  await engine.new({ preset: "exprt" });
  // @ts-expect-error: that is closeGame
  await engine.close({ game: "a" });
  const { board, mines } = await engine.new();
  const { save } = await engine.save();
  await engine.load({ save });
  return (await engine.evaluate({ board, mines })).win_chance;
}

export async function start(): Promise<Engine[]> {
  // @ts-expect-error: the bytes go in an object of options
  await loadEngine(new Uint8Array());
  const loaded = await loadEngine({ wasm: new Uint8Array(), clockStep: 0 });
  return [loaded, await spawnEngine(undefined, ["--clock-step", "0"])];
}
