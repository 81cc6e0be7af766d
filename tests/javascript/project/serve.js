// This program serves the WebAssembly engine, with a frozen clock, to `minewire transcript check`.
// It talks to the package's worker directly, because the client cannot send malformed lines.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

globalThis.self = globalThis;
globalThis.postMessage = ({ reply, death }) => console.log(reply ?? death);
await import("minewire/worker.js");

const bytes = readFileSync(new URL(import.meta.resolve("minewire/minewire-pictures.wasm")));
self.onmessage({ data: { module: await WebAssembly.compile(bytes), clockStep: 0 } });
for await (const line of createInterface({ input: process.stdin })) self.onmessage({ data: line });
