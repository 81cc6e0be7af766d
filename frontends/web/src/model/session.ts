// One visit: the game in play, and the position or replay that may be shown in its place.
import type { Engine, Fields, InspectReply, StateReply } from "minewire";
import { duplicate, GAMES, isOver } from "./asking";
import { Game } from "./game";
import { Keeper } from "./keeper";
import { Position, type Questions } from "./position";
import { inspect, type Source } from "./reading";
import { Replay } from "./replay";
import type { Actions, Mode, Scene } from "./scene";
import { Screenshot } from "./screenshot";
import type { StoredGame } from "./storage";
import { messageOf } from "./words";

const game = GAMES.played;
/** The names of two games for reviews: the one that is shown, and the one to go back to. */
const REVIEWED = ["reviewed-1", "reviewed-2"] as const;

export type Rules = Pick<Fields<"new">, "rows" | "cols" | "mines" | "difficulty" | "guesses">;

/** How a session talks to the player. */
export interface Player extends Questions {
  tell(message: string): void;
  confirm(question: string): boolean;
  /** Another game is now in play. */
  onGame(state: StateReply): void;
}

export class Session {
  readonly keeper: Keeper;
  readonly #game: Game;
  mode: Mode;
  /** The review from which the played game was begun. */
  #origin: Replay | undefined;
  /** The way from a mode that shows one game of a set to the set's next game. */
  #set: { mode: Mode; next(): Promise<void> } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly player: Player,
  ) {
    this.keeper = new Keeper(engine);
    this.#game = new Game(engine, this.keeper);
    this.mode = this.#game;
  }

  async start(rules: Rules): Promise<void> {
    await this.#deal(rules).catch(() => this.#deal({}));
    const stored = this.keeper.lastGame();
    if (!stored) return;
    await this.resume(stored).catch((error) => {
      throw new Error(`Your saved game cannot be read, so this is a new one: ${messageOf(error)}`);
    });
  }

  async scene(): Promise<Scene> {
    const scene = await this.mode.scene();
    const set = this.#set?.mode === this.mode && { following: this.#set.next };
    return { ...scene, actions: { ...scene.actions, ...(await this.#exits()), ...set } };
  }

  newGame(rules: Rules): Promise<void> {
    return this.#replaceGame(() => this.#deal(rules));
  }

  /** The date is the seed, so everyone who makes the same choices on one day gets the same board. */
  async dailyGame(rules: Rules): Promise<void> {
    const now = new Date();
    const seed = now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
    const { start } = await this.engine.generate({ ...rules, seed });
    const day = `${seed}`.replace(/(..)(..)$/, "-$1-$2");
    await this.#replaceGame(() => this.engine.new({ game, ...rules, seed, start }), { day });
  }

  resume(stored: StoredGame): Promise<void> {
    const load = () => this.engine.import({ game, data: stored.text, format: "save" });
    return this.#replaceGame(load, { stored });
  }

  backToGame(): void {
    this.mode = this.#game;
  }

  /** Plays, analyses or reviews the source, whichever suits it. */
  async open(name: string, getSource: () => Source | Promise<Source>): Promise<void> {
    try {
      await this.#open(name, await getSource());
    } catch (error) {
      throw new Error(`Cannot open ${name}: ${messageOf(error)}`);
    }
  }

  /** Stops the clock until the next move. */
  async pause(): Promise<void> {
    await this.engine.pause({ game });
    await this.keeper.keepClock();
  }

  /** A larger board gets more rounds of its level, so that it feels like that level throughout. */
  #deal(rules: Rules): Promise<unknown> {
    return this.engine.new({ game, ...rules, min_rounds: rules.difficulty && "auto" });
  }

  async #open(name: string, source: Source): Promise<void> {
    const file = await inspect(this.engine, source);
    // A screenshot keeps its notes beside the reading.
    if (!source.picture) for (const note of file.notes) this.player.tell(note);
    if (file.kind === "position") return this.#analyse(file, source.picture);
    const index = source.fields.index ?? 0;
    const part = file.games > 1 ? `${name}, game ${index + 1} of ${file.games}` : name;
    await this.engine.import({ ...source.fields, game: GAMES.scratch });
    if (file.kind === "finished") await this.#review(GAMES.scratch, part, file);
    else await this.#playCopyOf(GAMES.scratch);
    const fields = { ...source.fields, index: (index + 1) % file.games };
    const next = () => this.open(name, () => ({ fields }));
    if (file.games > 1) this.#set = { mode: this.mode, next };
  }

  async #analyse(file: InspectReply, picture: Blob | undefined): Promise<void> {
    const { engine, player } = this;
    const { grid } = file;
    const position =
      picture && grid
        ? new Screenshot(engine, file, player, { image: await createImageBitmap(picture), grid })
        : new Position(engine, file, player);
    if (await position.begin()) await this.#study(position);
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

  async #review(finished: string, name: string, file?: InspectReply): Promise<void> {
    const free = REVIEWED[this.#origin?.game === REVIEWED[0] ? 1 : 0];
    await this.#study(await Replay.of(this.engine, finished, free, name, file));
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
  async #replaceGame(
    begin: () => Promise<unknown>,
    { stored, day }: { stored?: StoredGame; day?: string } = {},
  ): Promise<void> {
    const isPlaying = (await this.engine.state({ game })).status === "playing";
    if (isPlaying && !(await this.#setAside())) return;
    await begin();
    const isKept = isPlaying && !this.keeper.trouble && this.keeper.isListed;
    if (isKept) this.player.tell("The game that you left is kept under Unfinished.");
    if (stored) this.keeper.takeUp(stored);
    else await this.keeper.begin(day);
    this.#origin = undefined;
    this.#set = undefined;
    this.#game.forget();
    this.mode = this.#game;
    this.player.onGame(await this.engine.state({ game }));
  }

  /** Whether the game in play may be left: it is stored, or the player agrees. */
  async #setAside(): Promise<boolean> {
    await (this.keeper.trouble ? this.keeper.keepMove() : this.keeper.keepClock());
    const question = "This browser cannot keep your unfinished game. Give it up?";
    return !this.keeper.trouble || this.player.confirm(question);
  }
}
