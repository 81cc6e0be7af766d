// The native engine makes the files that the tests give the page, and says what it should show.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const { MINEWIRE_ENGINE, REPOSITORY } = process.env;

export const open = (row, col) => ({ cmd: "open", row, col });

/** Returns the last request's reply. Each request takes a tenth of a second on the game's clock. */
export function ask(...requests) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const lines = execFileSync(MINEWIRE_ENGINE, ["--clock-step", "100"], { input, encoding: "utf8" });
  return JSON.parse(lines.trim().split("\n").at(-1));
}

export function exported(format, ...requests) {
  const { data, encoding } = ask(...requests, { cmd: "export", format });
  return Buffer.from(data, encoding);
}

export function saved(...requests) {
  return JSON.stringify(ask(...requests, { cmd: "save" }).save);
}

export function fixture(path) {
  return readFileSync(`${REPOSITORY}/tests/fixtures/${path}`);
}
