// Keeps the played game in storage, and goes on without storage where the browser refuses it.
//
// Several tabs may have one game open. A move stores the game under a new key and removes the key
// that it follows, so two tabs that play on leave two games. A tab in which a game was played puts
// it back if no copy of it is left, unless it was won or discarded.
import { type Engine, RequestError, type StateReply } from "minewire";
import { GAMES, orRefusal } from "./asking";
import type { Facts, StoredGame, UnfinishedGame } from "./storage";
import * as storage from "./storage";
import { description, messageOf, plural } from "./words";

const game = GAMES.played;

export interface ListedGame extends UnfinishedGame {
  description: string;
  isDamaged: boolean;
}

export class Keeper {
  /** Why the game is not stored, if it is not. */
  trouble: string | undefined;
  /** The played game, as it was last stored. */
  #stored: StoredGame = { key: undefined, text: "", facts: storage.newFacts() };
  #wasPlayedHere = false;

  constructor(private readonly engine: Engine) {}

  get facts(): Facts {
    return this.#stored.facts;
  }

  /** This tab's game, or in a new tab the latest unfinished one. */
  lastGame(): StoredGame | undefined {
    return this.#attempt(() => {
      const [own, unfinished] = [storage.tabGame(), storage.unfinishedGames()];
      if (!own) return unfinished[0];
      return unfinished.find(({ text }) => text === own.text) ?? own;
    });
  }

  /** The played game is now a new one, which may be the board of a `day`. */
  async begin(day?: string): Promise<void> {
    this.#stored = { key: undefined, text: "", facts: { ...storage.newFacts(), day } };
    await this.keepMove();
  }

  /** The played game is now this one. */
  takeUp(stored: StoredGame): void {
    this.#stored = stored;
    this.#attempt(() => {
      this.#wasPlayedHere = stored.key !== undefined && stored.key === storage.tabGame()?.key;
      storage.setTabGame(stored.text, this.#wasPlayedHere ? stored.key : undefined);
    });
    this.putBack();
  }

  async keepMove(): Promise<void> {
    const { status } = await this.engine.state({ game });
    const [text, { key: previous, facts }] = [await this.#text(), this.#stored];
    const key = status === "playing" ? storage.newKey() : undefined;
    this.trouble = undefined;
    this.#attempt(() => {
      storage.setTabGame(text, key);
      if (key) storage.setUnfinished(key, text);
      this.#stored = { key, text, facts };
      this.#wasPlayedHere = true;
      storage.setClosed(facts.id, status === "won");
      if (previous) storage.removeUnfinished(previous);
      if (status === "won") for (const copy of this.#copies()) storage.removeUnfinished(copy.key);
    });
  }

  /** Stores the time since the last move. The game keeps its key, unless another tab has taken it. */
  async keepClock(): Promise<void> {
    const { key } = this.#stored;
    if (!key || !this.#wasPlayedHere) return;
    const text = await this.#text();
    this.#stored = { ...this.#stored, text };
    this.#attempt(() => {
      storage.setTabGame(text, key);
      if (this.#copies().some((copy) => copy.key === key)) storage.setUnfinished(key, text);
    });
  }

  /** Gives the best time for this game's size, level and rule, its own included. */
  keepBest(won: StateReply): number | undefined {
    const level = won.difficulty ?? (won.no_guess ? "no_guess" : "classic");
    const kind = `${won.rows}x${won.cols}x${won.mines}.${level}.${won.guesses}`;
    return this.#attempt(() => storage.keepBest(kind, won.elapsed_ms));
  }

  /** Stores this tab's game again, if another tab has taken it up and lost it. */
  putBack(): void {
    const { key, text, facts } = this.#stored;
    this.#attempt(() => {
      if (!key || !this.#wasPlayedHere || storage.closedIds().includes(facts.id)) return;
      if (!this.isListed) storage.setUnfinished(key, text);
    });
  }

  /** Whether the played game is among the unfinished ones. */
  get isListed(): boolean {
    return this.#copies().length > 0;
  }

  /** The unfinished games, other than the played one. */
  others(): UnfinishedGame[] {
    return this.#unfinished().filter(({ key }) => key !== this.#stored.key);
  }

  list(): Promise<ListedGame[]> {
    return Promise.all(this.others().map((stored) => this.#describe(stored)));
  }

  discard({ key, facts }: UnfinishedGame): void {
    // A full storage refuses the mark, and a discard is the way to make room in it.
    this.#attempt(() => storage.setClosed(facts.id, true));
    storage.removeUnfinished(key);
  }

  restore({ key, text, facts }: UnfinishedGame): void {
    storage.setUnfinished(key, text);
    storage.setClosed(facts.id, false);
  }

  async #text(): Promise<string> {
    const { save } = await this.engine.save({ game });
    return JSON.stringify({ ...this.facts, save });
  }

  #unfinished(): UnfinishedGame[] {
    return this.#attempt(storage.unfinishedGames) ?? [];
  }

  #copies(): UnfinishedGame[] {
    return this.#unfinished().filter(({ facts }) => facts.id === this.facts.id);
  }

  async #describe(stored: UnfinishedGame): Promise<ListedGame> {
    const request = { game: GAMES.scratch, data: stored.text, format: "save" } as const;
    const state = await orRefusal(this.engine.import(request));
    const isDamaged = state instanceof RequestError;
    const about = isDamaged
      ? `Damaged: ${state.message}`
      : `${description(state, stored.facts.day)}, ${plural(state.safe_left, "cell")} to go`;
    return { ...stored, description: about, isDamaged };
  }

  #attempt<Result>(useStorage: () => Result): Result | undefined {
    try {
      return useStorage();
    } catch (error) {
      this.trouble = messageOf(error);
    }
  }
}
