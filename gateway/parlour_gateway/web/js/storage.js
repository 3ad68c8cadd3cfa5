/** JSON values in localStorage. If that is blocked or full, values stay in memory until the page closes. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {unknown} Null if the value is missing or corrupt. */
export function loadStored(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`parlour.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Deletes every value but the named ones. @param {string[]} kept */
export function clearStored(kept) {
  const isDropped = (/** @type {string} */ name) => !kept.includes(name);
  for (const name of [...unsaved.keys()].filter(isDropped)) unsaved.delete(name);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("parlour.") && isDropped(key.slice("parlour.".length))) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

/** Uses the tab's own storage. Gives null where that is blocked. @template T @param {(storage: Storage) => T} use */
export function inTabStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function saveStored(name, value) {
  try {
    localStorage.setItem(`parlour.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
