// The address bar. A position or a review is one entry of the browser's history after the game.

/** The state of the entry that the page has added. It is used again, so that entries do not pile up. */
const ADDED = "added";

/** `hash` is the link of what is studied, which may be empty. The game has none. */
export function showAddress(hash: string | undefined): void {
  const url = location.pathname + location.search + (hash ?? "");
  const needsEntry = hash !== undefined && !location.hash && history.state !== ADDED;
  if (needsEntry) history.pushState(ADDED, "", url);
  else if (location.hash !== (hash ?? "")) history.replaceState(history.state, "", url);
}

/** Reports the address's link now, and whenever the player changes it, as with Back. */
export function watchAddress(onLink: (link: string) => void, onNoLink: () => void): void {
  addEventListener("popstate", () => (location.hash ? onLink(location.href) : onNoLink()));
  if (location.hash) onLink(location.href);
}
