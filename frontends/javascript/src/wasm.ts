// This is the host of the WebAssembly module that wasm/src/lib.rs defines. It runs on any thread.
import type { Listener, Transport } from "./connection.js";
import { messageOf } from "./errors.js";

interface Exports {
  memory: WebAssembly.Memory;
  new_engine(): number;
  ask(engine: number, length: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A `WasmEngine` is one instance of the module, with one engine in it. */
export class WasmEngine {
  #exports!: Exports;
  #engine = 0;
  #request = new Uint8Array();
  #reply = "";
  #panic: string | undefined;
  #requestCount = 0;
  readonly #clockStep: number | undefined;

  private constructor(clockStep?: number) {
    this.#clockStep = clockStep;
  }

  static async start(module: WebAssembly.Module, clockStep?: number): Promise<WasmEngine> {
    const wasm = new WasmEngine(clockStep);
    const instance = await WebAssembly.instantiate(module, { host: wasm.#imports() });
    wasm.#exports = instance.exports as unknown as Exports;
    wasm.#engine = wasm.#exports.new_engine();
    return wasm;
  }

  /** Returns the reply to a request line. After this has thrown, do not call it again. */
  ask(line: string): string {
    this.#request = encoder.encode(line);
    this.#requestCount++;
    try {
      this.#exports.ask(this.#engine, this.#request.length);
    } catch (trap) {
      throw new Error(this.#causeOf(trap), { cause: trap });
    }
    return this.#reply;
  }

  #causeOf(trap: unknown): string {
    if (this.#panic) return `this is a bug in minewire, please report it: ${this.#panic}`;
    // Only a failed allocation aborts without a panic.
    if (!/unreachable/i.test(messageOf(trap))) return messageOf(trap);
    const mebibytes = Math.round(this.#exports.memory.buffer.byteLength / 2 ** 20);
    return `it ran out of memory, with ${mebibytes} MiB in use`;
  }

  #imports(): WebAssembly.ModuleImports {
    return {
      now: () =>
        this.#clockStep === undefined ? performance.now() : this.#clockStep * this.#requestCount,
      random_seed: () => crypto.getRandomValues(new BigUint64Array(1))[0],
      read_request: (start: number) => this.#bytes(start, this.#request.length).set(this.#request),
      write_reply: (start: number, length: number) => {
        this.#reply = decoder.decode(this.#bytes(start, length));
      },
      report_panic: (start: number, length: number) => {
        this.#panic = decoder.decode(this.#bytes(start, length));
      },
    };
  }

  /** Addresses arrive as signed numbers, so those past 2 GiB are negative. */
  #bytes(start: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }
}

/** Answers each line as it is sent, on this thread. */
export function directTransport(started: WasmEngine, listener: Listener): Transport {
  // Letting go of the engine frees its memory.
  let wasm: WasmEngine | undefined = started;
  return {
    send(line) {
      try {
        if (wasm) listener.onReply(wasm.ask(line));
      } catch (error) {
        wasm = undefined;
        listener.onDeath(`the engine has crashed: ${messageOf(error)}`);
      }
    },
    async stop() {
      wasm = undefined;
    },
  };
}
