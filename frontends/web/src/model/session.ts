// One visit: the game in play, and the position or replay that may be shown in its place.
import { type Engine, type Fields, RequestError, type StateReply } from "minewire";
import { GAMES, isOver } from "./asking";
import { Game } from "./game";
import { Keeper } from "./keeper";
import { Position } from "./position";
import { type AskMines, read } from "./reading";
import { Replay } from "./replay";
import type { Actions, Mode, Scene } from "./scene";
import { type Source, saveSource } from "./sources";
import { messageOf } from "./words";

const game = GAMES.played;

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

  constructor(
    private readonly engine: Engine,
    private readonly player: Player,
  ) {
    this.keeper = new Keeper(engine);
    this.#game = new Game(engine, () => this.keeper.keep());
    this.mode = this.#game;
  }

  async start(): Promise<void> {
    await this.engine.new({ game });
    const save = this.keeper.lastSave();
    if (!save) return;
    await this.resume(save).catch((error) => {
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

  resume(save: string): Promise<void> {
    return this.#replaceGame(() => this.engine.import({ game, ...saveSource(save) }), save);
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
  }

  /** The ways from this mode to another. */
  async #exits(): Promise<Actions> {
    if (this.mode === this.#game) {
      const review = () => this.#review(game, "your game");
      return isOver(await this.engine.state({ game })) ? { review } : {};
    }
    const back = () => {
      this.mode = this.#game;
    };
    const canPlay = this.mode instanceof Replay && !this.mode.isAtEnd;
    return canPlay ? { back, retry: () => this.#playCopyOf(GAMES.frame) } : { back };
  }

  async #review(finished: string, name: string): Promise<void> {
    await this.#study(await Replay.of(this.engine, finished, `Review of ${name}`));
  }

  async #study(mode: Mode): Promise<void> {
    await this.pause();
    this.mode = mode;
  }

  async #playCopyOf(other: string): Promise<void> {
    const { save } = await this.engine.save({ game: other });
    await this.#replaceGame(() => this.engine.load({ game, save }));
  }

  /** `stored` is the save that `begin` loads, if storage has it already. */
  async #replaceGame(begin: () => Promise<unknown>, stored?: string): Promise<void> {
    if (!(await this.#setAside())) return;
    await begin();
    this.keeper.begin(stored);
    if (!stored) await this.keeper.keep();
    this.#game.forget();
    this.mode = this.#game;
    this.player.onGame(await this.engine.state({ game }));
  }

  /** Whether the game may be left: it has nothing to lose, it is stored, or the player agrees. */
  async #setAside(): Promise<boolean> {
    if ((await this.engine.state({ game })).status !== "playing") return true;
    await this.keeper.keep();
    if (this.keeper.trouble) {
      return this.player.confirm("This browser cannot keep your unfinished game. Give it up?");
    }
    this.player.tell("The game that you left is kept under Unfinished.");
    return true;
  }
}
