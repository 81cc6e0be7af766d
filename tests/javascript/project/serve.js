// The WebAssembly engine as a program with a frozen clock, for `minewire transcript check`. It
// goes beneath the client, which could not send the transcripts' malformed lines.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { WasmEngine } from "./node_modules/minewire/dist/wasm.js";

performance.now = () => 0;
const bytes = readFileSync(new URL("node_modules/minewire/dist/minewire.wasm", import.meta.url));
const wasm = await WasmEngine.start(await WebAssembly.compile(bytes));
for await (const line of createInterface({ input: process.stdin })) console.log(wasm.ask(line));
