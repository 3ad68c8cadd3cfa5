/** What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {unknown} Null when absent or damaged. */
export function loadStored(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`parlour.${name}`) ?? "null");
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
