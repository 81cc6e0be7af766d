// Times the same requests on both engines, through the npm package's client, for wasm_speed.py.
// They are sent without waiting, so that the pipe's delay does not count against the native one.
import { loadEngine, spawnEngine } from "../frontends/javascript/dist/node.js";

const GAMES = 100;
const ROUNDS = 5;

/** The positions at which the hints have to guess, in classic expert games. */
async function guesses(engine) {
  const positions = [];
  for (let seed = 0; seed < GAMES; seed++) {
    let { status } = await engine.new({ preset: "expert", seed });
    while (status === "ready" || status === "playing") {
      const { row, col, kind } = await engine.hint();
      if (kind === "guess") positions.push({ board: (await engine.state()).board, mines: 99 });
      ({ status } = await engine.open({ row, col }));
    }
  }
  return positions;
}

function noGuessDeals() {
  return Array.from({ length: GAMES }, (_, seed) => [
    { cmd: "new", preset: "expert", no_guess: true, seed },
    { cmd: "open", row: 8, col: 15 },
  ]);
}

async function seconds(engine, requests) {
  const started = performance.now();
  await Promise.all(requests.map((request) => engine.request(request)));
  return (performance.now() - started) / 1000;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const engines = { wasm: await loadEngine(), native: await spawnEngine() };
const positions = await guesses(engines.native);
const atGuesses = (cmd) => positions.map((position) => [{ cmd, ...position }]);
const workloads = {
  "`analyze` at an expert guess": atGuesses("analyze"),
  "`hint` at an expert guess": atGuesses("hint"),
  "`evaluate` at an expert guess": atGuesses("evaluate"),
  "A no-guess expert board": noGuessDeals(),
};

for (const [work, jobs] of Object.entries(workloads)) {
  const times = { wasm: [], native: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, engine] of Object.entries(engines)) {
      times[name].push((await seconds(engine, jobs.flat())) / jobs.length);
    }
  }
  console.log(JSON.stringify([work, median(times.wasm), median(times.native)]));
}
await engines.native.close();
