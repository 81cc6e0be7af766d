// These functions read and write the browser's storage, and any of them may throw. docs/web.md
// lists the keys.

const TAB_GAME = "minewire.game";
const TAB_KEY = "minewire.key";
/** This prefix is followed by the last move's time, in milliseconds with a random fraction. */
const UNFINISHED_PREFIX = "minewire.unfinished.";
const CLOSED = "minewire.closed";
/** This prefix is followed by a size, a level and a rule for guesses. */
const BEST_PREFIX = "minewire.best.";
const MAX_CLOSED = 100;

/** The page stores this metadata beside the engine's save. */
export interface Metadata {
  /** A game has the same id in every tab that has resumed it. */
  id: string;
  /** A daily board has its date, as YYYY-MM-DD. */
  day?: string;
}

export interface StoredGame {
  /** Only an unfinished game has a key in localStorage. */
  key: string | undefined;
  /** This is the metadata as JSON, with the save under `save`. Release 0.2 stored a bare save. */
  text: string;
  metadata: Metadata;
}

export interface UnfinishedGame extends StoredGame {
  key: string;
  playedAt: number;
}

export function newMetadata(id = `${Date.now() + Math.random()}`): Metadata {
  return { id };
}

function parseMetadata(text: string, key: string | undefined): Metadata {
  try {
    const { save, ...metadata } = JSON.parse(text);
    return { ...newMetadata(key), ...(save && metadata) };
  } catch {
    // The engine says what is wrong with the text when it is loaded.
    return newMetadata(key);
  }
}

/** Returns this tab's game, which has a key only if it was played in this tab. */
export function tabGame(): StoredGame | undefined {
  const [text, key] = [sessionStorage.getItem(TAB_GAME), sessionStorage.getItem(TAB_KEY)];
  return text
    ? { key: key || undefined, text, metadata: parseMetadata(text, undefined) }
    : undefined;
}

export function setTabGame(text: string, key = ""): void {
  sessionStorage.setItem(TAB_GAME, text);
  sessionStorage.setItem(TAB_KEY, key);
}

/** Returns the unfinished games, with the latest first. */
export function unfinishedGames(): UnfinishedGame[] {
  const playedAt = (key: string) => Number.parseInt(key.slice(UNFINISHED_PREFIX.length), 10) || 0;
  return Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(UNFINISHED_PREFIX))
    .map(([key, text]) => ({
      key,
      text,
      metadata: parseMetadata(text, key),
      playedAt: playedAt(key),
    }))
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

/** Returns the ids of the latest games that were won or discarded. */
export function closedIds(): string[] {
  return localStorage.getItem(CLOSED)?.split(" ") ?? [];
}

export function setClosed(id: string, isClosed: boolean): void {
  if (closedIds().includes(id) === isClosed) return;
  const ids = isClosed ? [id, ...closedIds()] : closedIds().filter((other) => other !== id);
  localStorage.setItem(CLOSED, ids.slice(0, MAX_CLOSED).join(" "));
}

/** Stores a time if it is the best for its kind of game, and returns the best time. */
export function recordBestTime(kind: string, ms: number): number {
  const stored = Number.parseInt(localStorage.getItem(BEST_PREFIX + kind) ?? "", 10);
  const best = stored >= 0 ? Math.min(stored, ms) : ms;
  localStorage.setItem(BEST_PREFIX + kind, `${best}`);
  return best;
}
