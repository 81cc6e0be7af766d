// The browser's storage. Every value in it is the engine's own save, as JSON.
//
// A tab keeps its game in sessionStorage, for a reload. Unfinished games are in localStorage too,
// where nothing is ever overwritten: a move adds its save and removes the one that it follows. So
// two tabs that play on from one save leave two games.

const TAB_KEY = "minewire.game";
/** The time in milliseconds follows, with a random fraction. */
const UNFINISHED_PREFIX = "minewire.unfinished.";

export interface StoredGame {
  key: string;
  save: string;
  playedAt: number;
}

export function tabSave(): string | null {
  return sessionStorage.getItem(TAB_KEY);
}

export function setTabSave(save: string): void {
  sessionStorage.setItem(TAB_KEY, save);
}

/** The latest comes first. */
export function unfinishedGames(): StoredGame[] {
  const playedAt = (key: string) => Number.parseInt(key.slice(UNFINISHED_PREFIX.length), 10) || 0;
  return Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(UNFINISHED_PREFIX))
    .map(([key, save]) => ({ key, save, playedAt: playedAt(key) }))
    .sort((a, b) => b.playedAt - a.playedAt);
}

export function addUnfinished(save: string): void {
  if (unfinishedGames().some((stored) => stored.save === save)) return;
  localStorage.setItem(`${UNFINISHED_PREFIX}${Date.now() + Math.random()}`, save);
}

export function removeUnfinished(save: string): void {
  for (const stored of unfinishedGames()) {
    if (stored.save === save) localStorage.removeItem(stored.key);
  }
}
