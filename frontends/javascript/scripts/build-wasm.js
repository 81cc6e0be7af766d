// Compiles the crate in wasm/ to dist/minewire.wasm.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const crate = new URL("../wasm/", import.meta.url);
const dist = new URL("../dist/", import.meta.url);

// Cargo's messages name the module, wherever its settings have it built.
const cargo = spawnSync(
  "cargo",
  ["build", "--release", "--locked", "--message-format=json-render-diagnostics"],
  { cwd: crate, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] },
);
if (cargo.status !== 0) {
  console.error(`The WebAssembly did not build. It needs Rust, and: rustup target add ${TARGET}`);
  process.exit(1);
}

const messages = cargo.stdout.trim().split("\n");
const products = messages.flatMap((message) => JSON.parse(message).filenames ?? []);
const built = products.find((file) => file.endsWith(".wasm"));
mkdirSync(dist, { recursive: true });
copyFileSync(built, new URL("minewire.wasm", dist));
