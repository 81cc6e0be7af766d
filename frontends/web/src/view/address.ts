// This module manages the address bar. A position or a review takes one history entry after the
// game's, so the browser's Back returns to the game.

/** This state marks the history entry that the page added. The page reuses that one entry. */
const ADDED = "added";

/** Shows the link of a position or a review, which may be empty. The game passes undefined. */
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
