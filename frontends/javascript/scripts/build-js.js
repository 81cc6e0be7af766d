// This script bundles src/ into dist/. `tsc` checks the types, and declares them in dist/types/.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, format: "esm", target: "es2022" };
const bundle = (name, options) =>
  build({ ...shared, entryPoints: [`src/${name}.ts`], outfile: `dist/${name}.js`, ...options });

await bundle("worker");
const { outputFiles } = await bundle("worker", { write: false, minify: true });
await bundle("browser", { define: { WORKER_SOURCE: JSON.stringify(outputFiles[0].text) } });
await bundle("node", { platform: "node" });

// CommonJS has no `import.meta`, and Jest's jsdom hides Node's text codecs.
const PRELUDE = `"use strict";
const { TextDecoder, TextEncoder } = require("node:util");
const MODULE_URL = require("node:url").pathToFileURL(__filename).href;`;
await bundle("node", {
  platform: "node",
  format: "cjs",
  outfile: "dist/node.cjs",
  banner: { js: PRELUDE },
  define: { "import.meta.url": "MODULE_URL" },
});

// The types are declared once, as CommonJS, which both kinds of module can import.
writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');
writeFileSync("dist/node.d.ts", 'export * from "./types/node.js";\n');
