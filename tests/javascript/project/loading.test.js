// These tests cover the ways to import the package, and the options for starting an engine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as imported from "minewire";
import { playByHints } from "./play.js";

const { loadEngine, spawnEngine } = imported;
const require = createRequire(import.meta.url);
const path = require.resolve("minewire/minewire.wasm");

test("require gives CommonJS with the same names", async () => {
  // Jest and Node before 20.19 cannot require an ES module.
  assert.match(require.resolve("minewire"), /\.cjs$/);
  const required = require("minewire");
  assert.deepEqual(Object.keys(required).sort(), Object.keys(imported));
  const engine = await required.loadEngine();
  await assert.rejects(engine.state(), required.RequestError);
  assert.equal((await playByHints(engine, { no_guess: true })).status, "won");
});

test("the module comes from a path, a URL or bytes", async () => {
  const [url, bytes] = [pathToFileURL(path), readFileSync(path)];
  const inline = `data:application/wasm;base64,${bytes.toString("base64")}`;
  for (const wasm of [path, url, url.href, inline, bytes, new Uint8Array(bytes).buffer]) {
    assert.equal((await (await loadEngine({ wasm })).new()).status, "ready");
  }
});

test("only the second module reads a screenshot, and it reads what the native engine does", async () => {
  const picture = { data: readFileSync("screenshot.png", "base64"), encoding: "base64" };
  const native = await spawnEngine();
  const expected = await native.inspect(picture).finally(() => native.close());
  assert.deepEqual([expected.format, expected.rows, expected.cols], ["image", 16, 30]);
  assert.deepEqual(await (await loadEngine({ pictures: true })).inspect(picture), expected);
  await assert.rejects((await loadEngine()).inspect(picture), { code: "bad_data" });
});

test("a wrong option is named", async () => {
  const refuses = (options, message) =>
    assert.rejects(loadEngine(options), { name: "EngineMissingError", message });
  await refuses({ wasm: "absent.wasm" }, /ENOENT.*absent\.wasm/);
  await refuses({ wasm: "package.json" }, /package\.json gave something other than WebAssembly/);
  await refuses({ wasm: new Uint8Array() }, /other than WebAssembly/);
  for (const clockStep of [-1, 0.5, Number.NaN, "7"]) await refuses({ clockStep }, /clockStep/);
});

test("a stepped clock gives both engines the same times, and a recording passes", async () => {
  const native = await spawnEngine(undefined, ["--clock-step", "7", "--record", "game.transcript"]);
  const rules = { no_guess: true, seed: 3 };
  const expected = await playByHints(native, rules).finally(() => native.close());
  assert.ok(expected.elapsed_ms > 0 && expected.elapsed_ms % 7 === 0);
  assert.deepEqual(await playByHints(await loadEngine({ clockStep: 7 }), rules), expected);
  execFileSync(process.env.MINEWIRE_ENGINE, ["transcript", "check", "game.transcript"]);
});
