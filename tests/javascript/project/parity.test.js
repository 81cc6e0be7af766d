// The WebAssembly engine gives the native engine's answers, to the last digit.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadEngine, spawnEngine } from "minewire";
import { playByHints } from "./play.js";

const wasm = await loadEngine({ clockStep: 700 });
const native = await spawnEngine(undefined, ["--clock-step", "700"]);
after(() => native.close());

async function askBoth(request) {
  const [expected, actual] = await Promise.all([native.request(request), wasm.request(request)]);
  assert.deepEqual(actual, expected, JSON.stringify(request));
  return expected;
}

const both = {
  new: (rules) => askBoth({ cmd: "new", ...rules }),
  hint: () => askBoth({ cmd: "hint" }),
  open: (cell) => askBoth({ cmd: "open", ...cell }),
};

async function compareOdds({ kind }) {
  if (kind === "safe") return;
  await askBoth({ cmd: "analyze" });
  await askBoth({ cmd: "evaluate" });
}

const GAMES = [
  [{ preset: "beginner", first_click: "any" }, 20],
  [{ preset: "intermediate", first_click: "opening" }, 5],
  [{ preset: "expert" }, 10],
  [{ rows: 8, cols: 8, mines: 20 }, 20],
  [{ rows: 20, cols: 20, mines: 100, no_guess: true }, 1],
  [{ preset: "intermediate", difficulty: "evil", min_rounds: 2 }, 1],
  [{ rows: 8, cols: 8, mines: 20, guesses: "fair" }, 3],
];

for (const [rules, games] of GAMES) {
  test(`hints, odds, win chances and reviews of ${JSON.stringify(rules)}`, async () => {
    for (let seed = 0; seed < games; seed++) {
      await playByHints(both, { ...rules, seed }, compareOdds);
      await askBoth({ cmd: "review" });
    }
  });
}

test("the deep effort", async () => {
  const compareDeep = async ({ kind }) => {
    if (kind === "safe") return;
    for (const cmd of ["hint", "evaluate"]) await askBoth({ cmd, effort: "deep" });
  };
  await playByHints(both, { preset: "expert", seed: 6 }, compareDeep);
  await askBoth({ cmd: "review", effort: "deep" });
});

test("a large board, and a budget past 32 bits", async () => {
  await both.new({ rows: 300, cols: 300, mines: 9000, first_click: "opening", seed: 2 ** 40 });
  await both.open({ row: 150, col: 150 });
  for (const cmd of ["analyze", "hint", "evaluate"]) await askBoth({ cmd, budget: 2 ** 32 + 1 });
});
