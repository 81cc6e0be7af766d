// A Vite page with no configuration plays on a worker.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const PLAYED = "won, no_game, EngineDiedError";
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

async function visit(server, missingFile, response = { status: 404 }) {
  const page = await browser.newPage();
  let workers = 0;
  page.on("worker", () => workers++);
  if (missingFile) await page.route(missingFile, (route) => route.fulfill(response));
  await page.goto(server.resolvedUrls.local[0]);
  return { text: await page.textContent("output", { timeout: 60_000 }), workers };
}

test("the development server", async (context) => {
  const server = await (await createServer()).listen();
  context.after(() => server.close());
  assert.deepEqual(await visit(server), { text: PLAYED, workers: 1 });
});

test("a build, whole and with a file missing", async (context) => {
  await build();
  const server = await preview();
  context.after(() => server.close());
  assert.deepEqual(await visit(server), { text: PLAYED, workers: 1 });
  assert.match((await visit(server, /\.wasm$/)).text, /^EngineMissingError.*status 404/);
  const indexPage = { body: "<!doctype html>" };
  assert.match((await visit(server, /\.wasm$/, indexPage)).text, /other than WebAssembly/);
  assert.match((await visit(server, /worker.*\.js$/)).text, /^EngineMissingError.*did not load/);
});
