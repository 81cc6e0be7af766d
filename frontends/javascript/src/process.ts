// This transport runs the native engine as a child process.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { Listener, Transport } from "./connection.js";
import { EngineMissingError } from "./errors.js";

type Child = ChildProcessByStdio<Writable, Readable, null>;

/** An engine that is still running this long after the end of its input is killed. */
const GRACE_MS = 1000;

export async function startProcess(program: string, args: readonly string[]): Promise<Child> {
  try {
    const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"], windowsHide: true });
    await once(child, "spawn");
    return child;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new EngineMissingError(`cannot start the engine ${program}: ${code}`, { cause });
  }
}

export function processTransport(child: Child, listener: Listener): Transport {
  const exited = new Promise((resolve) => child.on("exit", resolve));
  readLines(child.stdout, listener.onReply);
  child.on("close", (status, signal) =>
    listener.onDeath(`the engine has ended with ${signal ?? `status ${status}`}`),
  );
  // A write to a dead engine would crash Node, and "close" reports the death.
  child.stdin.on("error", () => {});
  return {
    send: (line) => child.stdin.write(`${line}\n`),
    async stop() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
      await exited;
      clearTimeout(timer);
    },
  };
}

/** Unlike `readline`, this drops an unfinished last line, as a killed engine leaves one. */
function readLines(input: Readable, onLine: (line: string) => void): void {
  let unfinished = "";
  input.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  });
}
