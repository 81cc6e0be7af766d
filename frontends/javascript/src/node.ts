// The package as Node gets it. Its types serve browser.ts too.
import { readFile } from "node:fs/promises";
import { Connection } from "./connection.js";
import { Engine } from "./engine.js";
import { cannotLoad } from "./errors.js";
import { processTransport, startProcess } from "./process.js";
import { directTransport, WasmEngine } from "./wasm.js";

export * from "./common.js";

/** Loads the WebAssembly engine. It thinks on a worker in a browser, and on this thread in Node. */
export async function loadEngine(): Promise<Engine> {
  try {
    const bytes = await readFile(new URL("./minewire.wasm", import.meta.url));
    const wasm = await WasmEngine.start(await WebAssembly.compile(bytes));
    return new Engine(new Connection((listener) => directTransport(wasm, listener)));
  } catch (error) {
    throw cannotLoad(error);
  }
}

/**
 * Starts the native engine from Node.
 * @param path The program. The default is `MINEWIRE_ENGINE`, or else `minewire` on `PATH`.
 */
export async function spawnEngine(path?: string): Promise<Engine> {
  const child = await startProcess(path ?? (process.env.MINEWIRE_ENGINE || "minewire"));
  return new Engine(new Connection((listener) => processTransport(child, listener)));
}
