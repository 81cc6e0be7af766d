// The client behaves the same over the WebAssembly engine and the native one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Ajv2020 } from "ajv/dist/2020.js";
import { EngineDiedError, loadEngine, RequestError, spawnEngine } from "minewire";
import { playByHints } from "./play.js";

const schema = JSON.parse(readFileSync(new URL("reply.schema.json", import.meta.url)));
const isReply = new Ajv2020({ strict: true }).compile(schema);

const CASES = {
  async "wins a no-guess game"(engine) {
    const last = await playByHints(engine, { preset: "expert", no_guess: true, seed: 2 ** 53 - 1 });
    assert.deepEqual([last.status, last.result.seed], ["won", 2 ** 53 - 1]);
  },

  async "has a method for each command"(engine) {
    for (const cmd of (await engine.hello()).commands) {
      await engine.new();
      const outcome = await engine[cmd === "close" ? "closeGame" : cmd]().catch((error) => error);
      assert.ok(outcome.cmd === cmd || outcome instanceof RequestError, cmd);
    }
  },

  async "gives replies that the schema accepts"(engine) {
    const reply = await engine.request({ cmd: "new", id: "é💣\u2028" });
    assert.equal(reply.id, "é💣\u2028");
    assert.ok(isReply(reply));
    assert.ok(!isReply({ ...reply, status: "steady" }));
  },

  async "rejects a refusal with its details, and goes on"(engine) {
    await engine.new();
    const offBoard = { name: "RequestError", code: "out_of_bounds", field: "row", message: /9/ };
    await assert.rejects(engine.open({ row: 9, col: 0 }), offBoard);
    const impossible = { code: "impossible_position", cell: { row: 0, col: 0 } };
    await assert.rejects(engine.analyze({ board: ["2#"], mines: 1 }), impossible);
    assert.equal((await engine.state()).status, "ready");
  },

  async "refuses what JSON would lose"(engine) {
    await assert.rejects(engine.new({ seed: Number.NaN }), { code: "bad_request", field: "seed" });
    await assert.rejects(engine.new({ seed: 1n }), TypeError);
    await assert.rejects(engine.new(30, 16, 99), /one object/);
    await assert.rejects(engine.close({ game: "a" }), /closeGame/);
    await assert.rejects(engine.state(), { code: "no_game" });
  },

  async "answers calls that do not wait, in order"(engine) {
    const sizes = Array.from({ length: 300 }, (_, index) => index + 1);
    const calls = sizes.map((rows) => engine.new({ rows, cols: 100, mines: 0 }));
    const rows = (await Promise.all(calls)).map((reply) => reply.rows);
    assert.deepEqual(rows, sizes);
  },

  async "carries a long reply"(engine) {
    await engine.new({ rows: 300, cols: 1024, mines: 0 });
    assert.equal((await engine.open({ row: 0, col: 0 })).changed.length, 300 * 1024);
  },

  async "draws seeds and keeps time"(engine) {
    const rules = { rows: 3, cols: 3, mines: 8 };
    const [first, second] = [await playByHints(engine, rules), await playByHints(engine, rules)];
    assert.notEqual(first.result.seed, second.result.seed);
    await engine.new({ layout: [".*."] });
    await engine.open({ row: 0, col: 0 });
    await sleep(30);
    assert.ok((await engine.state()).elapsed_ms >= 20);
  },

  async "is dead after close, which may be repeated"(engine) {
    await engine.close();
    await assert.rejects(engine.hello(), { name: "EngineDiedError", message: /closed/ });
  },

  async "answers what came before quit, and nothing after"(engine) {
    const [before, , after] = await Promise.allSettled([engine.new(), engine.quit(), engine.new()]);
    assert.equal(before.value.status, "ready");
    assert.ok(after.reason instanceof EngineDiedError);
  },
};

for (const start of [loadEngine, spawnEngine]) {
  describe(start.name, () => {
    for (const [name, check] of Object.entries(CASES)) {
      test(name, async () => {
        const engine = await start();
        await check(engine).finally(() => engine.close());
      });
    }
  });
}
