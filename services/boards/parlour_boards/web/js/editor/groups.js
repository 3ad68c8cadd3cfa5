/** A board's groups. Each has a key, which never changes and is never shown, and a name, which is. */

/** @import { BoardDocument } from "./documents.js" */

const KINDS = { station: "Stations", utility: "Utilities" };
// Leaves room for a number within the API's limit of 80.
const MAX_KEY_LENGTH = 70;

/** @param {string} name */
const spaced = (name) => name.trim().replace(/[\s\p{Cc}]+/gu, " ");

/** The names of the groups that cities can be in, by key. @param {BoardDocument} design */
export function cityGroups({ groups }) {
  return Object.fromEntries(Object.entries(groups).map(([key, { name }]) => [key, name]));
}

/**
 * Those, and the groups of stations and utilities.
 * @param {BoardDocument} design @returns {Record<string, string>}
 */
export function allGroups(design) {
  const actions = [
    ...design.tiles.map((tile) => tile.action),
    ...design.positions.map((square) => square.override_action),
  ];
  const keys = actions.flatMap((action) =>
    action?.type === "ownable" && action.group ? [action.group] : [],
  );
  return { ...Object.fromEntries(keys.map((key) => [key, key])), ...KINDS, ...cityGroups(design) };
}

/**
 * The key that has this name, whatever its case and spacing.
 * @param {Record<string, string>} names @param {string} name
 */
export function keyNamed(names, name) {
  const wanted = spaced(name).toLowerCase();
  return Object.entries(names).find(([, other]) => spaced(other).toLowerCase() === wanted)?.[0];
}

/**
 * A key for a new group: its name, unless that is taken.
 * @param {BoardDocument} design @param {string} name
 */
export function freeKey(design, name) {
  // A browser would resolve the dots as segments of the path.
  const taken = new Set([...Object.keys(allGroups(design)), ".", ".."]);
  const stem = [...spaced(name)].slice(0, MAX_KEY_LENGTH).join("").trim();
  let key = stem;
  for (let number = 2; taken.has(key); number++) key = `${stem} ${number}`;
  return key;
}
