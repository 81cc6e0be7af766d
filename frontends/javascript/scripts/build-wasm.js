// This script compiles the crate in wasm/ to the two modules in dist/, in parallel.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const crate = new URL("../wasm/", import.meta.url);
const dist = new URL("../dist/", import.meta.url);

// Each module has its own target folder, because the two builds write files of the same name.
async function build(name, features) {
  const folder = `target/${name}`;
  const options = ["--release", "--locked", `--features=${features}`, `--target-dir=${folder}`];
  const cargo = spawn("cargo", ["build", ...options], { cwd: crate, stdio: ["ignore", 2, 2] });
  const [status] = await once(cargo, "exit");
  if (status !== 0) throw new Error(`cargo could not build ${name}.wasm`);
  const built = new URL(`${folder}/${TARGET}/release/minewire_wasm.wasm`, crate);
  copyFileSync(built, new URL(`${name}.wasm`, dist));
}

mkdirSync(dist, { recursive: true });
try {
  await Promise.all([build("minewire", ""), build("minewire-pictures", "image")]);
} catch ({ message }) {
  console.error(`${message}. The WebAssembly needs Rust, and: rustup target add ${TARGET}`);
  process.exitCode = 1;
}
