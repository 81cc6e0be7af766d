// Vite needs no configuration, and esbuild needs the option `wasm`. A page plays on a worker.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const MODULE_NAME = /minewire(-pictures)?(?=[^/]*\.wasm$)/g;
// A page that only plays does not download the module that reads screenshots.
const PLAYED = { text: "won, no_game, EngineDiedError", workers: 1, modules: ["minewire"] };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

async function visit(server, missingFile, response = { status: 404 }) {
  const page = await browser.newPage();
  let workers = 0;
  const modules = [];
  page.on("worker", () => workers++);
  page.on("request", (request) => modules.push(...(request.url().match(MODULE_NAME) ?? [])));
  if (missingFile) await page.route(missingFile, (route) => route.fulfill(response));
  await page.goto(server.resolvedUrls.local[0]);
  return { text: await page.textContent("output", { timeout: 60_000 }), workers, modules };
}

test("Vite's development server", async (context) => {
  const server = await (await createServer()).listen();
  context.after(() => server.close());
  assert.deepEqual(await visit(server), PLAYED);
});

test("Vite's build, whole and with a file missing", async (context) => {
  await build();
  const server = await preview();
  context.after(() => server.close());
  assert.deepEqual(await visit(server), PLAYED);
  assert.match((await visit(server, /\.wasm$/)).text, /^EngineMissingError.*status 404/);
  const indexPage = { body: "<!doctype html>" };
  assert.match((await visit(server, /\.wasm$/, indexPage)).text, /other than WebAssembly/);
  assert.match((await visit(server, /worker.*\.js$/)).text, /^EngineMissingError.*did not load/);
});

const WITH_OPTION = `import wasm from "minewire/minewire.wasm";
  const load = () => loadEngine({ wasm });`;
const WITHOUT_OPTION = "const load = loadEngine;";
const ADVICE = /^EngineMissingError.*loadEngine\(\{ wasm \}\)/;
const bundles = mkdtempSync(`${tmpdir()}/minewire-`);
process.on("exit", () => rmSync(bundles, { recursive: true }));

/** Bundles a program that tries the engine, into a folder far from node_modules. */
async function bundle(defineLoad, report, file, options) {
  const folder = mkdtempSync(`${bundles}/bundle-`);
  const contents = `import { loadEngine } from "minewire";
    import { tryEngine } from "./play.js";
    ${defineLoad}
    tryEngine(load).then((text) => { ${report} });`;
  const stdin = { contents, resolveDir: "." };
  await esbuild.build({ stdin, bundle: true, outfile: `${folder}/${file}`, ...options });
  return folder;
}

for (const format of ["esm", "iife"]) {
  test(`esbuild for a page, as ${format}`, async (context) => {
    async function open(defineLoad) {
      const report = "document.body.innerHTML = '<output>'; document.body.firstChild.append(text)";
      const options = { format, loader: { ".wasm": "file" } };
      const outDir = await bundle(defineLoad, report, "page.js", options);
      const type = format === "esm" ? 'type="module"' : "defer";
      writeFileSync(`${outDir}/index.html`, `<script ${type} src="page.js"></script>`);
      const server = await preview({ appType: "mpa", build: { outDir } });
      context.after(() => server.close());
      return visit(server);
    }
    assert.deepEqual(await open(WITH_OPTION), PLAYED);
    assert.match((await open(WITHOUT_OPTION)).text, ADVICE);
  });
}

for (const [format, file] of Object.entries({ esm: "bot.mjs", cjs: "bot.cjs" })) {
  test(`esbuild for Node, as ${format}`, async () => {
    async function run(defineLoad) {
      const options = { format, platform: "node", target: "node20", loader: { ".wasm": "binary" } };
      const folder = await bundle(defineLoad, "console.log(text)", file, options);
      return execFileSync("node", [`${folder}/${file}`], { encoding: "utf8" });
    }
    assert.equal(await run(WITH_OPTION), "won, no_game, hello\n");
    assert.match(await run(WITHOUT_OPTION), ADVICE);
  });
}
