// The autosave keeps the played game in the browser's storage. If the browser refuses, the game
// goes on unsaved.
//
// Several tabs may have the same game open. Each move stores the game under a new key and removes
// the previous key, so two tabs that both play on leave two games. If no copy of a game is left, a
// tab in which it was played stores it again, unless the game was won or discarded.
import { type Engine, RequestError, type StateReply } from "minewire";
import { description, messageOf, plural } from "./format";
import { GAMES, orRefusal } from "./requests";
import type { Metadata, StoredGame, UnfinishedGame } from "./storage";
import * as storage from "./storage";

const game = GAMES.played;

export interface ListedGame extends UnfinishedGame {
  description: string;
  isDamaged: boolean;
}

export class Autosave {
  /** This holds the browser's error message while the game cannot be stored. */
  error: string | undefined;
  /** This is the played game as it was last stored. */
  #stored: StoredGame = { key: undefined, text: "", metadata: storage.newMetadata() };
  #wasPlayedHere = false;

  constructor(private readonly engine: Engine) {}

  get metadata(): Metadata {
    return this.#stored.metadata;
  }

  /** Returns this tab's game. A new tab has none, and gets the latest unfinished game. */
  lastGame(): StoredGame | undefined {
    return this.#attempt(() => {
      const [own, unfinished] = [storage.tabGame(), storage.unfinishedGames()];
      if (!own) return unfinished[0];
      return unfinished.find(({ text }) => text === own.text) ?? own;
    });
  }

  /** Starts saving a new game. `day` is the date of a daily board. */
  async begin(day?: string): Promise<void> {
    this.#stored = { key: undefined, text: "", metadata: { ...storage.newMetadata(), day } };
    await this.saveMove();
  }

  /** Continues saving a game that was loaded from storage. */
  resume(stored: StoredGame): void {
    this.#stored = stored;
    this.#attempt(() => {
      this.#wasPlayedHere = stored.key !== undefined && stored.key === storage.tabGame()?.key;
      storage.setTabGame(stored.text, this.#wasPlayedHere ? stored.key : undefined);
    });
    this.saveIfMissing();
  }

  async saveMove(): Promise<void> {
    const { status } = await this.engine.state({ game });
    const [text, { key: previous, metadata }] = [await this.#text(), this.#stored];
    const key = status === "playing" ? storage.newKey() : undefined;
    this.error = undefined;
    this.#attempt(() => {
      storage.setTabGame(text, key);
      if (key) storage.setUnfinished(key, text);
      this.#stored = { key, text, metadata };
      this.#wasPlayedHere = true;
      storage.setClosed(metadata.id, status === "won");
      if (previous) storage.removeUnfinished(previous);
      if (status === "won") for (const copy of this.#copies()) storage.removeUnfinished(copy.key);
    });
  }

  /** Stores the time since the last move. The game keeps its key, unless another tab has taken it. */
  async saveClock(): Promise<void> {
    const { key } = this.#stored;
    if (!key || !this.#wasPlayedHere) return;
    const text = await this.#text();
    this.#stored = { ...this.#stored, text };
    this.#attempt(() => {
      storage.setTabGame(text, key);
      if (this.#copies().some((copy) => copy.key === key)) storage.setUnfinished(key, text);
    });
  }

  /** Records a win's time, and returns the best time for its size, level and rule for guesses. */
  recordBestTime(won: StateReply): number | undefined {
    const level = won.difficulty ?? (won.no_guess ? "no_guess" : "classic");
    const kind = `${won.rows}x${won.cols}x${won.mines}.${level}.${won.guesses}`;
    return this.#attempt(() => storage.recordBestTime(kind, won.elapsed_ms));
  }

  /** Stores this tab's game again, if another tab has resumed it and lost it. */
  saveIfMissing(): void {
    const { key, text, metadata } = this.#stored;
    this.#attempt(() => {
      if (!key || !this.#wasPlayedHere || storage.closedIds().includes(metadata.id)) return;
      if (!this.isListed) storage.setUnfinished(key, text);
    });
  }

  /** Tells whether the played game is stored among the unfinished ones. */
  get isListed(): boolean {
    return this.#copies().length > 0;
  }

  /** Returns the unfinished games other than the played one. */
  others(): UnfinishedGame[] {
    return this.#unfinished().filter(({ key }) => key !== this.#stored.key);
  }

  list(): Promise<ListedGame[]> {
    return Promise.all(this.others().map((stored) => this.#describe(stored)));
  }

  discard({ key, metadata }: UnfinishedGame): void {
    // A full storage refuses this write. The removal must still happen, since it makes room.
    this.#attempt(() => storage.setClosed(metadata.id, true));
    storage.removeUnfinished(key);
  }

  restore({ key, text, metadata }: UnfinishedGame): void {
    storage.setUnfinished(key, text);
    storage.setClosed(metadata.id, false);
  }

  async #text(): Promise<string> {
    const { save } = await this.engine.save({ game });
    return JSON.stringify({ ...this.metadata, save });
  }

  #unfinished(): UnfinishedGame[] {
    return this.#attempt(storage.unfinishedGames) ?? [];
  }

  #copies(): UnfinishedGame[] {
    return this.#unfinished().filter(({ metadata }) => metadata.id === this.metadata.id);
  }

  async #describe(stored: UnfinishedGame): Promise<ListedGame> {
    const request = { game: GAMES.scratch, data: stored.text, format: "save" } as const;
    const state = await orRefusal(this.engine.import(request));
    const isDamaged = state instanceof RequestError;
    const about = isDamaged
      ? `Damaged: ${state.message}`
      : `${description(state, stored.metadata.day)}, ${plural(state.safe_left, "cell")} to go`;
    return { ...stored, description: about, isDamaged };
  }

  #attempt<Result>(useStorage: () => Result): Result | undefined {
    try {
      return useStorage();
    } catch (error) {
      this.error = messageOf(error);
    }
  }
}
