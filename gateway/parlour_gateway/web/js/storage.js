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

/** @param {string} name @param {unknown} value */
export function saveStored(name, value) {
  try {
    localStorage.setItem(`parlour.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
