// This program plays a game by the engine's hints, and keeps its own board as a display would.
import { type Change, type Engine, type OpenReply, type Preset, spawnEngine } from "minewire";

type Board = string[][];

function apply(board: Board, changed: Change[]): void {
  for (const { row, col, cell } of changed) board[row]?.splice(col, 1, cell);
}

async function takeHint(engine: Engine): Promise<OpenReply> {
  const { row, col, kind, reason } = await engine.hint();
  if (kind === "guess") console.log(`Guessing row ${row}, col ${col}. ${reason}`);
  return engine.open({ row, col });
}

async function play(engine: Engine, preset: Preset, seed: number): Promise<void> {
  const snapshot = await engine.new({ preset, seed });
  const board = snapshot.board.map((row) => [...row]);
  let move: OpenReply;
  do {
    move = await takeHint(engine);
    apply(board, move.changed);
  } while (!move.result);

  for (const row of board) console.log(row.join(""));
  console.log(`${move.status}: seed ${move.result.seed}, 3BV ${move.result.bbbv}`);
}

async function main([preset, seed = "", ...extra]: string[]): Promise<void> {
  if (!/^\d+$/.test(seed) || extra.length > 0) {
    console.error("usage: play PRESET SEED");
    process.exit(2);
  }
  const engine = await spawnEngine();
  // The engine refuses a preset that it does not know, and suggests the nearest.
  await play(engine, preset as Preset, Number(seed)).finally(() => engine.close());
}

await main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`play: ${error.message}`);
  process.exitCode = 1;
});
