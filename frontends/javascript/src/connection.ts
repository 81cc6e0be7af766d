// A connection pairs each reply with the call that waits for it, over any transport.
import { EngineDiedError, RequestError } from "./errors.js";
import type { ErrorReply, Reply, Request } from "./protocol.js";

/** A transport carries request lines to a running engine. */
export interface Transport {
  send(line: string): void;
  /** Ends the engine, and resolves once it is gone. */
  stop(): Promise<void>;
}

/** A transport reports each reply, and the engine's death, to a listener. */
export interface Listener {
  onReply(line: string): void;
  onDeath(reason: string): void;
}

type Success = Exclude<Reply, ErrorReply>;

interface Call {
  cmd: Request["cmd"];
  resolve(reply: Success): void;
  reject(error: Error): void;
}

export class Connection {
  readonly #transport: Transport;
  /** Waiting calls are keyed by serial number, because an array's `shift` copies a long queue. */
  readonly #waiting = new Map<number, Call>();
  #answered = 0;
  #end: { reason: string; stopped: Promise<void> } | undefined;

  constructor(connect: (listener: Listener) => Transport) {
    this.#transport = connect({
      onReply: (line) => this.#receive(line),
      onDeath: (reason) => void this.end(reason),
    });
  }

  ask(request: Request): Promise<Success> {
    return new Promise((resolve, reject) => {
      if (this.#end) throw new EngineDiedError(this.#end.reason);
      const line = encode(request);
      this.#waiting.set(this.#answered + this.#waiting.size, { cmd: request.cmd, resolve, reject });
      this.#transport.send(line);
    });
  }

  /** Ends the engine and rejects every waiting call. The first reason is the one that is kept. */
  end(reason: string): Promise<void> {
    this.#end ??= { reason, stopped: this.#transport.stop() };
    for (const call of this.#waiting.values()) call.reject(new EngineDiedError(reason));
    this.#waiting.clear();
    return this.#end.stopped;
  }

  #receive(line: string): void {
    const call = this.#waiting.get(this.#answered);
    const reply = call && decode(line, call.cmd);
    if (!reply) {
      const start = JSON.stringify(line.slice(0, 80));
      void this.end(`the engine wrote something that is not a reply: ${start}`);
      return;
    }
    this.#waiting.delete(this.#answered++);
    if (!reply.ok) call.reject(new RequestError(reply.error));
    else call.resolve(reply);
    if (reply.ok && reply.cmd === "quit") void this.end("the engine has quit");
  }
}

function encode(request: Request): string {
  // JSON would make `null` of these, which the engine takes for an absent field.
  for (const [field, value] of Object.entries(request)) {
    if (typeof value === "number" && !Number.isFinite(value)) {
      const message = `${field} must be an integer, not ${value}`;
      throw new RequestError({ code: "bad_request", message, field });
    }
  }
  return JSON.stringify(request);
}

/** Parses a line. It returns undefined unless the line is a refusal or a reply to `cmd`. */
function decode(line: string, cmd: string): Reply | undefined {
  try {
    const reply: Reply = JSON.parse(line);
    return (reply.ok ? reply.cmd === cmd : reply.error.code) ? reply : undefined;
  } catch {
    return undefined;
  }
}
