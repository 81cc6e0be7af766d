// The package as a browser gets it. Bundlers find the worker and the module by their `new URL`.
import { Connection, type Listener, type Transport } from "./connection.js";
import { Engine } from "./engine.js";
import { cannotLoad, EngineMissingError } from "./errors.js";
import type { WorkerMessage } from "./worker.js";

export * from "./common.js";

export async function loadEngine(): Promise<Engine> {
  try {
    const module = await compile(new URL("./minewire.wasm", import.meta.url));
    const engine = new Engine(new Connection((listener) => workerTransport(module, listener)));
    await engine.hello();
    return engine;
  } catch (error) {
    throw cannotLoad(error);
  }
}

export async function spawnEngine(): Promise<Engine> {
  throw new EngineMissingError("spawnEngine() needs Node; in a browser, use loadEngine()");
}

// Not `compileStreaming`, which fails on servers that do not know the file's media type.
async function compile(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    const advice = 'with Vite 7 or older, set optimizeDeps: { exclude: ["minewire"] }';
    throw new Error(`${url} gave something other than WebAssembly; ${advice}`);
  }
  return WebAssembly.compile(bytes);
}

function workerTransport(module: WebAssembly.Module, listener: Listener): Transport {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
    "reply" in data ? listener.onReply(data.reply) : listener.onDeath(data.death);
  worker.onerror = ({ message }) =>
    listener.onDeath(`the engine's worker has failed: ${message ?? "its script did not load"}`);
  worker.postMessage(module);
  return {
    send: (line) => worker.postMessage(line),
    stop: async () => worker.terminate(),
  };
}
