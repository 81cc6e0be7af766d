// Keeps the played game in storage, and goes on without it where the browser refuses.
import { type Engine, RequestError } from "minewire";
import { GAMES, orRefusal } from "./asking";
import { saveSource } from "./sources";
import * as storage from "./storage";
import { messageOf, plural, size } from "./words";

export interface ListedGame extends storage.StoredGame {
  description: string;
  isDamaged: boolean;
}

export class Keeper {
  /** Why the game is not stored, if it is not. */
  trouble: string | undefined;
  /** The played game, as it was last stored. */
  #save: string | undefined;

  constructor(private readonly engine: Engine) {}

  /** This tab's game, or in a new tab the latest unfinished one. */
  lastSave(): string | undefined {
    return this.#attempt(() => storage.tabSave() ?? storage.unfinishedGames()[0]?.save);
  }

  /** The played game is a new one, or has come from this save. */
  begin(save?: string): void {
    this.#save = save;
    if (save) this.#attempt(() => storage.setTabSave(save));
  }

  /** Stores the played game, in place of its earlier self. */
  async keep(): Promise<void> {
    const { status } = await this.engine.state({ game: GAMES.played });
    const save = JSON.stringify((await this.engine.save({ game: GAMES.played })).save);
    this.trouble = undefined;
    this.#attempt(() => {
      storage.setTabSave(save);
      if (status === "playing") storage.addUnfinished(save);
      if (this.#save && this.#save !== save) storage.removeUnfinished(this.#save);
      this.#save = save;
    });
  }

  /** The unfinished games, other than the played one. */
  others(): storage.StoredGame[] {
    return this.#attempt(storage.unfinishedGames)?.filter(({ save }) => save !== this.#save) ?? [];
  }

  list(): Promise<ListedGame[]> {
    return Promise.all(this.others().map((stored) => this.#describe(stored)));
  }

  async #describe(stored: storage.StoredGame): Promise<ListedGame> {
    const request = { ...saveSource(stored.save), game: GAMES.scratch };
    const game = await orRefusal(this.engine.import(request));
    const isDamaged = game instanceof RequestError;
    const description = isDamaged
      ? `Damaged: ${game.message}`
      : `${size(game.board, game.mines)}, ${plural(game.safe_left, "cell")} to go`;
    return { ...stored, description, isDamaged };
  }

  #attempt<Result>(useStorage: () => Result): Result | undefined {
    try {
      return useStorage();
    } catch (error) {
      this.trouble = messageOf(error);
    }
  }
}
