// The browser's storage, whose keys docs/web.md lists. Any of these functions may throw.

const TAB_GAME = "minewire.game";
const TAB_KEY = "minewire.key";
/** The time of the last move follows, in milliseconds with a random fraction. */
const UNFINISHED_PREFIX = "minewire.unfinished.";
const CLOSED = "minewire.closed";
/** A size, a level and a rule for guesses follow. */
const BEST_PREFIX = "minewire.best.";
const MAX_CLOSED = 100;

/** What the page knows of a game, beside the engine's save. */
export interface Facts {
  /** It is the same in every tab that has taken the game up. */
  id: string;
  /** The date of a daily board, as YYYY-MM-DD. */
  day?: string;
}

export interface StoredGame {
  /** Its key in localStorage, which only an unfinished game has. */
  key: string | undefined;
  /** The facts as JSON, with the engine's save under `save`. Release 0.2 stored the save alone. */
  text: string;
  facts: Facts;
}

export interface UnfinishedGame extends StoredGame {
  key: string;
  playedAt: number;
}

export function newFacts(id = `${Date.now() + Math.random()}`): Facts {
  return { id };
}

function factsIn(text: string, key: string | undefined): Facts {
  try {
    const { save, ...facts } = JSON.parse(text);
    return { ...newFacts(key), ...(save && facts) };
  } catch {
    // The engine says what is wrong with the text when it is loaded.
    return newFacts(key);
  }
}

/** This tab's game. It has a key only if it was played in this tab. */
export function tabGame(): StoredGame | undefined {
  const [text, key] = [sessionStorage.getItem(TAB_GAME), sessionStorage.getItem(TAB_KEY)];
  return text ? { key: key || undefined, text, facts: factsIn(text, undefined) } : undefined;
}

export function setTabGame(text: string, key = ""): void {
  sessionStorage.setItem(TAB_GAME, text);
  sessionStorage.setItem(TAB_KEY, key);
}

/** The latest comes first. */
export function unfinishedGames(): UnfinishedGame[] {
  const playedAt = (key: string) => Number.parseInt(key.slice(UNFINISHED_PREFIX.length), 10) || 0;
  return Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(UNFINISHED_PREFIX))
    .map(([key, text]) => ({ key, text, facts: factsIn(text, key), playedAt: playedAt(key) }))
    .sort((a, b) => b.playedAt - a.playedAt);
}

export function newKey(): string {
  return `${UNFINISHED_PREFIX}${Date.now() + Math.random()}`;
}

export function setUnfinished(key: string, text: string): void {
  localStorage.setItem(key, text);
}

export function removeUnfinished(key: string): void {
  localStorage.removeItem(key);
}

/** The ids of the latest games that were won or discarded. */
export function closedIds(): string[] {
  return localStorage.getItem(CLOSED)?.split(" ") ?? [];
}

export function setClosed(id: string, isClosed: boolean): void {
  if (closedIds().includes(id) === isClosed) return;
  const ids = isClosed ? [id, ...closedIds()] : closedIds().filter((other) => other !== id);
  localStorage.setItem(CLOSED, ids.slice(0, MAX_CLOSED).join(" "));
}

/** Stores a time for a kind of game if it is the best, and gives the best. */
export function keepBest(kind: string, ms: number): number {
  const best = Math.min(Number(localStorage.getItem(BEST_PREFIX + kind)) || ms, ms);
  localStorage.setItem(BEST_PREFIX + kind, `${best}`);
  return best;
}
