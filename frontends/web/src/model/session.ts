// One visit: the game in play, and the position or replay that may be shown in its place.
import { type Engine, type Fields, RequestError, type StateReply } from "minewire";
import { duplicate, GAMES, isOver } from "./asking";
import { Game } from "./game";
import { Keeper } from "./keeper";
import { Position } from "./position";
import { type AskMines, read } from "./reading";
import { Replay } from "./replay";
import type { Actions, Mode, Scene } from "./scene";
import { type Source, saveSource } from "./sources";
import type { StoredGame } from "./storage";
import { messageOf } from "./words";

const game = GAMES.played;
/** The names of two games for reviews: the one that is shown, and the one to go back to. */
const REVIEWED = ["reviewed-1", "reviewed-2"] as const;

export type Rules = Pick<Fields<"new">, "preset" | "no_guess">;

/** How a session talks to the player. */
export interface Player {
  tell(message: string): void;
  confirm(question: string): boolean;
  askMines: AskMines;
  /** Another game is now in play. */
  onGame(state: StateReply): void;
}

export class Session {
  readonly keeper: Keeper;
  readonly #game: Game;
  mode: Mode;
  /** The review from which the played game was begun. */
  #origin: Replay | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly player: Player,
  ) {
    this.keeper = new Keeper(engine);
    this.#game = new Game(engine, this.keeper);
    this.mode = this.#game;
  }

  async start(rules: Rules): Promise<void> {
    await this.engine.new({ game, ...rules });
    const stored = this.keeper.lastGame();
    if (!stored) return;
    await this.resume(stored).catch((error) => {
      throw new Error(`Your saved game cannot be read, so this is a new one: ${messageOf(error)}`);
    });
  }

  async scene(): Promise<Scene> {
    const scene = await this.mode.scene();
    return { ...scene, actions: { ...scene.actions, ...(await this.#exits()) } };
  }

  newGame(rules: Rules): Promise<void> {
    return this.#replaceGame(() => this.engine.new({ game, ...rules }));
  }

  resume(stored: StoredGame): Promise<void> {
    const load = () => this.engine.import({ game, ...saveSource(stored.text) });
    return this.#replaceGame(load, stored);
  }

  backToGame(): void {
    this.mode = this.#game;
  }

  /** Plays, analyses or reviews the source, whichever suits it. */
  async open(name: string, getSource: () => Source | Promise<Source>): Promise<void> {
    try {
      const contents = await read(this.engine, await getSource(), this.player.askMines);
      if (contents?.kind === "game") await this.#playCopyOf(GAMES.scratch);
      if (contents?.kind === "replay") await this.#review(GAMES.scratch, name);
      if (contents?.kind === "position") {
        await this.#study(new Position(this.engine, contents.board, contents.mines));
      }
    } catch (error) {
      const aside = error instanceof RequestError && error.cell ? " (counting from 0)" : "";
      throw new Error(`Cannot open ${name}: ${messageOf(error)}${aside}`);
    }
  }

  /** Stops the clock until the next move. */
  async pause(): Promise<void> {
    await this.engine.pause({ game });
    await this.keeper.keepClock();
  }

  /** The ways from this mode to another. */
  async #exits(): Promise<Actions> {
    const [mode, origin] = [this.mode, this.#origin];
    if (mode === this.#game) {
      const canReview = isOver(await this.engine.state({ game }));
      return {
        ...(canReview && { review: () => this.#review(game, "your game") }),
        ...(origin && { return: () => this.#study(origin) }),
      };
    }
    const back = () => this.backToGame();
    if (!(mode instanceof Replay)) return { back };
    return { back, retry: mode.isAtEnd ? null : () => this.#retry(mode) };
  }

  async #review(finished: string, name: string): Promise<void> {
    const free = REVIEWED[this.#origin?.game === REVIEWED[0] ? 1 : 0];
    await this.#study(await Replay.of(this.engine, finished, free, `Review of ${name}`));
  }

  async #retry(replay: Replay): Promise<void> {
    await this.#playCopyOf(GAMES.frame);
    if (this.mode === this.#game) this.#origin = replay;
  }

  async #study(mode: Mode): Promise<void> {
    await this.pause();
    this.mode = mode;
  }

  #playCopyOf(other: string): Promise<void> {
    return this.#replaceGame(() => duplicate(this.engine, other, game));
  }

  /** `stored` is the game that `begin` loads, if storage has it already. */
  async #replaceGame(begin: () => Promise<unknown>, stored?: StoredGame): Promise<void> {
    if (!(await this.#setAside())) return;
    await begin();
    if (stored) this.keeper.takeUp(stored);
    else await this.keeper.begin();
    this.#origin = undefined;
    this.#game.forget();
    this.mode = this.#game;
    this.player.onGame(await this.engine.state({ game }));
  }

  /** Whether the game may be left: it has nothing to lose, it is stored, or the player agrees. */
  async #setAside(): Promise<boolean> {
    if ((await this.engine.state({ game })).status !== "playing") return true;
    await (this.keeper.trouble ? this.keeper.keepMove() : this.keeper.keepClock());
    if (this.keeper.trouble) {
      return this.player.confirm("This browser cannot keep your unfinished game. Give it up?");
    }
    if (this.keeper.isListed) this.player.tell("The game that you left is kept under Unfinished.");
    return true;
  }
}
