// Times the same requests on both engines, through the npm package's client, for wasm_speed.py.
import { readFileSync } from "node:fs";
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

/** The rules of each board whose dealing is timed, by its name. */
function levels() {
  const boards = {};
  for (const preset of ["beginner", "intermediate", "expert"]) {
    for (const difficulty of ["easy", "medium", "hard", "evil"]) {
      boards[`${preset}, ${difficulty}`] = { preset, difficulty };
    }
  }
  const evil = { difficulty: "evil", min_rounds: 3 };
  boards["expert, 3 evil rounds"] = { preset: "expert", ...evil };
  boards["20×30/130, 3 evil rounds"] = { rows: 20, cols: 30, mines: 130, ...evil };
  return boards;
}

// The requests are sent without waiting, so that the pipe's delay counts only once.
async function seconds(engine, requests) {
  const started = performance.now();
  await Promise.all(requests.map((request) => engine.request(request)));
  return (performance.now() - started) / 1000;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Prints each engine's median time over the batches, which they take in turn, for one job. */
async function report(work, engines, batches, jobsPerBatch = 1) {
  const times = { wasm: [], native: [] };
  for (const requests of batches) {
    for (const [name, engine] of Object.entries(engines)) {
      times[name].push((await seconds(engine, requests)) / jobsPerBatch);
    }
  }
  console.log(JSON.stringify([work, median(times.wasm), median(times.native)]));
}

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
  await report(`${work}, mean`, engines, Array(ROUNDS).fill(jobs.flat()), jobs.length);
}

for (const [name, rules] of Object.entries(levels())) {
  const deals = Array.from({ length: GAMES }, (_, seed) => [{ cmd: "generate", ...rules, seed }]);
  await report(`Dealing ${name}, median`, engines, deals);
}

// The first reading is the slowest, because V8 optimises only code that has already run.
const readers = { ...engines, wasm: await loadEngine({ pictures: true }) };
const data = readFileSync(new URL("picture.png", import.meta.url), "base64");
const reading = [{ cmd: "inspect", data, encoding: "base64" }];
await report("A 1920×1080 screenshot, the first time", readers, [reading]);
await report("A 1920×1080 screenshot, median", readers, Array(ROUNDS).fill(reading));
await engines.native.close();
