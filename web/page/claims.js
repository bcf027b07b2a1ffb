// Web Locks, by which an open tab keeps other tabs from recovering its unsaved work. The browser
// releases them when the tab is closed, reloaded or killed.
//
// A page on plain HTTP has no locks. There a second tab gets a copy of the first one's work.

/** @type {Set<string | undefined>} */
let heldAtStart = new Set();
/** @type {Map<string, () => void>} */
const releases = new Map();

/** The browser answers asynchronously, so it is asked before the program starts. */
export async function findClaims() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  heldAtStart = new Set(locks?.held?.map((lock) => lock.name));
}

/** @param {string} key */
export function isClaimed(key) {
  return heldAtStart.has(key);
}

/** @param {string} key */
export function claim(key) {
  const released = new Promise((resolve) => releases.set(key, () => resolve(undefined)));
  navigator.locks?.request(key, { mode: "shared" }, () => released).catch(() => {});
}

/** @param {string} key */
export function release(key) {
  releases.get(key)?.();
  releases.delete(key);
}
