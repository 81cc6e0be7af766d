// A session holds the game in play, and switches to a position or a replay and back.
import type { Engine, Fields, InspectReply, StateReply } from "minewire";
import { Autosave } from "./autosave";
import { messageOf } from "./format";
import { Game } from "./game";
import { Position, type Questions } from "./position";
import { Replay } from "./replay";
import { duplicate, GAMES, isOver } from "./requests";
import type { Actions, Mode, Scene } from "./scene";
import { Screenshot } from "./screenshot";
import { inspect, type Source } from "./sources";
import type { StoredGame } from "./storage";

const game = GAMES.played;
/** Reviews alternate between two games, so that a new one spares the one to go back to. */
const REVIEWED = ["reviewed-1", "reviewed-2"] as const;

export type Rules = Pick<Fields<"new">, "rows" | "cols" | "mines" | "difficulty" | "guesses">;

/** A session talks to the player through these callbacks. */
export interface Player extends Questions {
  notify(message: string): void;
  confirm(question: string): boolean;
  /** The session calls this when a different game comes into play. */
  onGame(state: StateReply): void;
}

export class Session {
  readonly autosave: Autosave;
  readonly #game: Game;
  mode: Mode;
  /** This is the review in which "Try from here" began the played game. */
  #origin: Replay | undefined;
  /** While `mode` shows one game from a set of replays, `next` opens the following game. */
  #set: { mode: Mode; next(): Promise<void> } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly player: Player,
  ) {
    this.autosave = new Autosave(engine);
    this.#game = new Game(engine, this.autosave);
    this.mode = this.#game;
  }

  async start(rules: Rules): Promise<void> {
    await this.#deal(rules).catch(() => this.#deal({}));
    const stored = this.autosave.lastGame();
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

  /** The date is the seed, so the same choices give everyone the same board on a given day. */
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
    await this.autosave.saveClock();
  }

  /** A larger board gets more rounds of its level, so that it feels like that level throughout. */
  #deal(rules: Rules): Promise<unknown> {
    return this.engine.new({ game, ...rules, min_rounds: rules.difficulty && "auto" });
  }

  async #open(name: string, source: Source): Promise<void> {
    const file = await inspect(this.engine, source);
    // A screenshot keeps its notes beside the reading.
    if (!source.picture) for (const note of file.notes) this.player.notify(note);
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

  /** Returns the actions that lead from the current mode to another. */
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

  /**
   * Replaces the played game with the one that `begin` starts. `stored` is given if that game comes
   * from storage, and `day` if it is a daily board.
   */
  async #replaceGame(
    begin: () => Promise<unknown>,
    { stored, day }: { stored?: StoredGame; day?: string } = {},
  ): Promise<void> {
    const isPlaying = (await this.engine.state({ game })).status === "playing";
    if (isPlaying && !(await this.#saveOrAbandon())) return;
    await begin();
    const isKept = isPlaying && !this.autosave.error && this.autosave.isListed;
    if (isKept) this.player.notify("The game that you left is kept under Unfinished.");
    if (stored) this.autosave.resume(stored);
    else await this.autosave.begin(day);
    this.#origin = undefined;
    this.#set = undefined;
    this.#game.forget();
    this.mode = this.#game;
    this.player.onGame(await this.engine.state({ game }));
  }

  /** Saves the game in play, or else asks to abandon it. It returns false if the player refuses. */
  async #saveOrAbandon(): Promise<boolean> {
    await (this.autosave.error ? this.autosave.saveMove() : this.autosave.saveClock());
    const question = "This browser cannot keep your unfinished game. Give it up?";
    return !this.autosave.error || this.player.confirm(question);
  }
}
