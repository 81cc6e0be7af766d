import type { Connection } from "./connection.js";
import type { Reply, Request } from "./protocol.js";

/** The name of a command. */
export type Command = Request["cmd"];
/** A command's request, without `cmd`. */
export type Fields<C extends Command> = Omit<Extract<Request, { cmd: C }>, "cmd">;
/** The reply to a command that succeeds. */
export type ReplyTo<C extends Command> = Extract<Reply, { cmd: C }>;

/** The object of fields may be left out if every field may. */
type Method<C extends Command> =
  Record<never, never> extends Fields<C>
    ? (fields?: Fields<C>) => Promise<ReplyTo<C>>
    : (fields: Fields<C>) => Promise<ReplyTo<C>>;

/** Makes a command without a method a compile error. */
type Methods = { [C in Command as C extends "close" ? "closeGame" : C]: Method<C> };

/**
 * A running engine, from `loadEngine` or `spawnEngine`. Calls are answered in order, so they need
 * not wait for each other. A refusal rejects with a `RequestError`.
 */
export class Engine implements Methods {
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The engine's version, commands, presets and limits. */
  readonly hello = this.#method("hello");
  /** Begins a game, in place of any other of that name. */
  readonly new = this.#method("new");
  /** Opens a covered cell. */
  readonly open = this.#method("open");
  /** Sets a cell's mark, or toggles its flag. */
  readonly flag = this.#method("flag");
  /** Opens the other neighbours of a count that has its flags. */
  readonly chord = this.#method("chord");
  /** Takes back the last move that changed a cell. */
  readonly undo = this.#method("undo");
  /** A snapshot of the game. */
  readonly state = this.#method("state");
  /** Begins again on the same mines. */
  readonly restart = this.#method("restart");
  /** Puts the game, or its first `at` moves, under the name `to` as well. */
  readonly copy = this.#method("copy");
  /** Every accepted move. */
  readonly history = this.#method("history");
  /** Stops the game's clock. */
  readonly pause = this.#method("pause");
  /** Starts the game's clock again. */
  readonly resume = this.#method("resume");
  /** Each cell's chance of a mine, and the cells that are proved. */
  readonly analyze = this.#method("analyze");
  /** The cell to open next, and why. */
  readonly hint = this.#method("hint");
  /** Whether one covered cell is safe or a mine, and the proof. */
  readonly explain = this.#method("explain");
  /** The chance of winning, and the best moves. */
  readonly evaluate = this.#method("evaluate");
  /** The verdict on a game that is over, with each move's grade. */
  readonly review = this.#method("review");
  /** 3BV, clicks and rates. */
  readonly stats = this.#method("stats");
  /** Deals a board and rates it, without beginning a game. */
  readonly generate = this.#method("generate");
  /** How hard a board is for logic, and its puzzles. */
  readonly rate = this.#method("rate");
  /** The whole game, as JSON that `load` takes. */
  readonly save = this.#method("save");
  /** Brings back what `save` gave. */
  readonly load = this.#method("load");
  /** What a file holds, and how it was read. */
  readonly inspect = this.#method("inspect");
  /** Begins a game from a board, replay or save file. */
  readonly import = this.#method("import");
  /** Writes the game in a file format. */
  readonly export = this.#method("export");
  /** The protocol's `close`: frees one game. */
  readonly closeGame = this.#method("close");
  /** Ends the engine once the calls before this one are answered. */
  readonly quit = this.#method("quit");

  /** Sends any request. Its `cmd` picks the type of the reply. */
  request<C extends Command>(request: Request & { cmd: C }): Promise<ReplyTo<C>> {
    return this.#connection.ask(request) as Promise<ReplyTo<C>>;
  }

  /** Ends the engine now, and rejects the calls that still wait. `closeGame` frees one game. */
  async close(fields?: never): Promise<void> {
    if (Object.hasOwn(fields ?? {}, "game")) {
      throw new TypeError("close() ends the whole engine; closeGame() frees one game");
    }
    await this.#connection.end("the engine has been closed");
  }

  #method<C extends Command>(cmd: C): Method<C> {
    const method = async (fields: unknown = {}) => {
      // Spreading a number gives no fields, so `engine.new(30, 16, 99)` would deal a beginner's.
      if (typeof fields !== "object") throw new TypeError(`${cmd} takes one object of fields`);
      return this.#connection.ask({ ...fields, cmd } as Request);
    };
    return method as Method<C>;
  }
}
