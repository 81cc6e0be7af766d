// `loadEngine` shares this code between Node and browsers.
import { messageOf } from "./errors.js";

/** This type matches a URL by its shape, so that it needs neither the DOM's types nor Node's. */
type Address = string | { readonly href: string };

export interface LoadOptions {
  /**
   * This is the WebAssembly module's URL or bytes, or in Node its path. Pass it if your bundler
   * does not copy the file by itself. The package exports the file as `minewire/minewire.wasm`.
   */
  wasm?: Address | ArrayBuffer | Uint8Array;
  /** Loads the larger module, which also reads screenshots: `minewire/minewire-pictures.wasm`. */
  pictures?: boolean;
  /** Makes the clock advance by this many milliseconds before each request. 0 freezes it. */
  clockStep?: number;
}

const BUNDLER_ADVICE =
  "if a bundler has moved the package's code, call loadEngine({ wasm }) with the URL or the bytes " +
  'of minewire/minewire.wasm (with Vite 7 or older, set optimizeDeps: { exclude: ["minewire"] })';

/**
 * Compiles the module that the options name, or else the package's own.
 * @internal
 */
export async function compile(
  { wasm, pictures, clockStep = 0 }: LoadOptions,
  read: (address: string) => Promise<Uint8Array>,
): Promise<WebAssembly.Module> {
  if (!Number.isSafeInteger(clockStep) || clockStep < 0) {
    throw new RangeError(`clockStep must be a whole number of milliseconds, not ${clockStep}`);
  }
  const compileFrom = async (url: string) => compileBytes(await read(url), url);
  if (typeof wasm === "string") return compileFrom(wasm);
  if (wasm) return "href" in wasm ? compileFrom(wasm.href) : compileBytes(wasm, "`wasm`");
  try {
    // Bundlers find the files only if `new URL` has exactly this form.
    const url = pictures
      ? new URL("./minewire-pictures.wasm", import.meta.url)
      : new URL("./minewire.wasm", import.meta.url);
    return await compileFrom(url.href);
  } catch (cause) {
    throw new Error(`${messageOf(cause)}; ${BUNDLER_ADVICE}`, { cause });
  }
}

// This avoids `compileStreaming`, which fails if a server sends the wrong media type.
function compileBytes(data: ArrayBuffer | Uint8Array, source: string): Promise<WebAssembly.Module> {
  const bytes = new Uint8Array(data);
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    throw new Error(`${source} gave something other than WebAssembly`);
  }
  return WebAssembly.compile(bytes);
}

/** @internal */
export async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
