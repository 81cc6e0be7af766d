// The engine as a child process.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Reply } from "../generated/reply.schema.js";
import type { Request } from "../generated/request.schema.js";
import { parseReply } from "./replies.js";

type Command = Request["cmd"];
type ReplyTo<C extends Command> = Extract<Reply, { cmd: C }>;

export class Engine {
  private readonly lines: AsyncIterator<string>;

  private constructor(private readonly child: ChildProcessByStdio<Writable, Readable, null>) {
    this.lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    // A write to a dead engine would crash Node. The read that follows it reports the death.
    child.stdin.on("error", () => {});
  }

  static async start(program = process.env.MINEWIRE_ENGINE || "minewire"): Promise<Engine> {
    const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
    await once(child, "spawn").catch((error: NodeJS.ErrnoException) => {
      throw new Error(`cannot start the engine ${program}: ${error.code}`);
    });
    return new Engine(child);
  }

  /** The request's `cmd` picks the type of the reply. A refusal is thrown. */
  async ask<C extends Command>(request: Request & { cmd: C }): Promise<ReplyTo<C>> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await this.lines.next();
    if (line.done) throw new Error("the engine has ended");

    const reply = parseReply(line.value);
    if (!reply.ok) throw new Error(reply.error.message, { cause: reply.error });
    if (!answers<C>(reply, request.cmd)) throw new Error("the engine answered another request");
    return reply;
  }

  /** The end of its input ends the engine, and Node does not exit before its children. */
  stop(): void {
    this.child.stdin.end();
  }
}

function answers<C extends Command>(reply: Reply, cmd: C): reply is ReplyTo<C> {
  return reply.ok && reply.cmd === cmd;
}
