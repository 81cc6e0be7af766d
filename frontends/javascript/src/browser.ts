// This is the package's entry point in a browser.
import { Connection, type Listener, type Transport } from "./connection.js";
import { Engine } from "./engine.js";
import { cannotLoad, EngineMissingError } from "./errors.js";
import { compile, download, type LoadOptions } from "./loading.js";
import type { WorkerMessage, WorkerStart } from "./worker.js";

export * from "./common.js";

/** scripts/build-js.js replaces this name with the text of dist/worker.js. */
declare const WORKER_SOURCE: string;

export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  try {
    const module = await compile(options, download);
    // A bundler that does not copy the module does not copy the worker's script either.
    const worker = options.wasm ? workerFromSource() : workerFromFile();
    worker.postMessage({ module, clockStep: options.clockStep } satisfies WorkerStart);
    const engine = new Engine(new Connection((listener) => workerTransport(worker, listener)));
    await engine.hello();
    return engine;
  } catch (error) {
    throw cannotLoad(error);
  }
}

export async function spawnEngine(): Promise<Engine> {
  throw new EngineMissingError("spawnEngine() needs Node; in a browser, use loadEngine()");
}

function workerFromFile(): Worker {
  // Bundlers find the script only if `new Worker` has exactly this form.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

function workerFromSource(): Worker {
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  // The first reply shows that the script has been read.
  worker.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
  return worker;
}

function workerTransport(worker: Worker, listener: Listener): Transport {
  worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
    "reply" in data ? listener.onReply(data.reply) : listener.onDeath(data.death);
  worker.onerror = ({ message }) =>
    listener.onDeath(`the engine's worker has failed: ${message ?? "its script did not load"}`);
  return {
    send: (line) => worker.postMessage(line),
    stop: async () => worker.terminate(),
  };
}
