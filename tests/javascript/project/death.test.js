// A dead engine rejects every waiting call, and every later one.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { loadEngine, spawnEngine } from "minewire";

async function assertDies(engine, calls, message) {
  const death = { name: "EngineDiedError", message };
  await Promise.all(calls.map((call) => assert.rejects(call, death)));
  await assert.rejects(engine.hello(), death);
  await engine.close();
}

function spawnScript(body) {
  const path = `${mkdtempSync("./script-")}/engine.sh`;
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return spawnEngine(path);
}

test("a program that is missing", async () => {
  const missing = { name: "EngineMissingError", message: /\.\/absent: ENOENT/ };
  await assert.rejects(spawnEngine("./absent"), missing);
});

test("a process that is killed", async () => {
  const engine = await spawnScript("read -r line; kill -KILL $$");
  await assertDies(engine, [engine.new(), engine.hint()], /ended with SIGKILL/);
});

test("a process that is killed in mid-reply", async () => {
  const engine = await spawnScript(`read -r line; printf '{"ok":true,"cm'; kill -KILL $$`);
  await assertDies(engine, [engine.new(), engine.hint()], /ended with SIGKILL/);
});

test("a process that answers another request", async () => {
  const engine = await spawnScript(`read -r line; echo '{"ok":true,"cmd":"quit"}'; cat >/dev/null`);
  await assertDies(engine, [engine.new(), engine.hint()], /not a reply/);
});

test("a process that hangs, and is closed", async () => {
  const engine = await spawnScript("exec sleep 600");
  const calls = [engine.new(), engine.hint()];
  void engine.close();
  await assertDies(engine, calls, /closed/);
});

test("a panic in WebAssembly", async ({ mock }) => {
  const [engine, other] = [await loadEngine(), await loadEngine()];
  // Rust panics when asked for a buffer of 2 GiB on a 32-bit machine.
  mock.method(TextEncoder.prototype, "encode", () => ({ length: 2 ** 31 }), { times: 1 });
  await assertDies(engine, [engine.new(), engine.hint()], /bug in minewire.*capacity overflow/s);
  assert.equal((await other.new()).status, "ready");
});

test("WebAssembly that runs out of memory", async () => {
  setFlagsFromString("--wasm-max-mem-pages=128");
  const engine = await loadEngine();
  await engine.new({ rows: 1024, cols: 1024, mines: 0 });
  await assertDies(engine, [engine.open({ row: 0, col: 0 }), engine.hint()], /out of memory/);
});
