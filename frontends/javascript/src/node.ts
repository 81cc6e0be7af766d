// This is the package's entry point in Node. Its type declarations also serve browser.ts.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Connection } from "./connection.js";
import { Engine } from "./engine.js";
import { cannotLoad } from "./errors.js";
import { compile, download, type LoadOptions } from "./loading.js";
import { processTransport, startProcess } from "./process.js";
import { directTransport, WasmEngine } from "./wasm.js";

export * from "./common.js";

/** Loads the WebAssembly engine. It runs on a worker in a browser, and on this thread in Node. */
export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  try {
    const wasm = await WasmEngine.start(await compile(options, read), options.clockStep);
    return new Engine(new Connection((listener) => directTransport(wasm, listener)));
  } catch (error) {
    throw cannotLoad(error);
  }
}

/**
 * Starts the native engine from Node.
 * @param path The program. The default is `MINEWIRE_ENGINE`, or else `minewire` on `PATH`.
 * @param args Its arguments, such as `["--clock-step", "0"]` or `["--record", "game.transcript"]`.
 */
export async function spawnEngine(path?: string, args: readonly string[] = []): Promise<Engine> {
  const child = await startProcess(path ?? (process.env.MINEWIRE_ENGINE || "minewire"), args);
  return new Engine(new Connection((listener) => processTransport(child, listener)));
}

function read(address: string): Promise<Uint8Array> {
  if (/^(https?|data):/.test(address)) return download(address);
  return readFile(address.startsWith("file:") ? fileURLToPath(address) : address);
}
