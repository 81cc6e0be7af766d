import type { Connection } from "./connection.js";
import type { Reply, Request } from "./protocol.js";

/** A `Command` is the value of a request's `cmd`. */
export type Command = Request["cmd"];
/** `Fields` is a command's request without `cmd`. */
export type Fields<C extends Command> = Omit<Extract<Request, { cmd: C }>, "cmd">;
/** `ReplyTo` is a command's reply when the command succeeds. */
export type ReplyTo<C extends Command> = Extract<Reply, { cmd: C }>;

/** A method's argument is optional if all of its fields are optional. */
type Method<C extends Command> =
  Record<never, never> extends Fields<C>
    ? (fields?: Fields<C>) => Promise<ReplyTo<C>>
    : (fields: Fields<C>) => Promise<ReplyTo<C>>;

/** `Engine` implements this type, so a command that has no method is a compile error. */
type Methods = { [C in Command as C extends "close" ? "closeGame" : C]: Method<C> };

/**
 * `loadEngine` and `spawnEngine` return an `Engine`. It answers calls in order, so they need not
 * wait for each other. A refusal rejects with a `RequestError`.
 */
export class Engine implements Methods {
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Returns the engine's version, commands, presets and limits. */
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
  /** Returns a snapshot of the game. */
  readonly state = this.#method("state");
  /** Begins again on the same mines. */
  readonly restart = this.#method("restart");
  /** Copies the game, or its first `at` moves, to the name `to`. */
  readonly copy = this.#method("copy");
  /** Lists every accepted move. */
  readonly history = this.#method("history");
  /** Stops the game's clock. */
  readonly pause = this.#method("pause");
  /** Starts the game's clock again. */
  readonly resume = this.#method("resume");
  /** Returns each cell's chance of a mine, and the cells that are proved safe or mines. */
  readonly analyze = this.#method("analyze");
  /** Returns the cell to open next, and the reason. */
  readonly hint = this.#method("hint");
  /** Says whether one covered cell is safe or a mine, with the proof. */
  readonly explain = this.#method("explain");
  /** Returns the chance of winning, and the best moves. */
  readonly evaluate = this.#method("evaluate");
  /** Returns the verdict on a finished game, with each move's grade. */
  readonly review = this.#method("review");
  /** Returns the game's 3BV, clicks and rates. */
  readonly stats = this.#method("stats");
  /** Deals a board and rates it, without beginning a game. */
  readonly generate = this.#method("generate");
  /** Rates how hard a board is to solve by logic, and finds its puzzles. */
  readonly rate = this.#method("rate");
  /** Returns the whole game as JSON, which `load` takes. */
  readonly save = this.#method("save");
  /** Restores a game from `save`. */
  readonly load = this.#method("load");
  /** Says what a file holds, and how it was read. */
  readonly inspect = this.#method("inspect");
  /** Begins a game from a board, replay or save file. */
  readonly import = this.#method("import");
  /** Writes the game in a file format. */
  readonly export = this.#method("export");
  /** Frees one game. This is the protocol's `close`. */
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
      // Without this check, `engine.new(30, 16, 99)` would silently deal a beginner board.
      if (typeof fields !== "object") throw new TypeError(`${cmd} takes one object of fields`);
      return this.#connection.ask({ ...fields, cmd } as Request);
    };
    return method as Method<C>;
  }
}
