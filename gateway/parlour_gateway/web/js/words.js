/** Turning a game's identifiers and data into text that people can read. */

import { bidiIsolate } from "./dom.js";
import { isRecord } from "./wire.js";

/** "END_TURN", "endTurn" and "EndTurn" all become "end turn". @param {string} name */
const words = (name) =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase();

/** An identifier as a heading, such as "End turn". @param {string} name */
export const heading = (name) => words(name).replace(/^./, (first) => first.toUpperCase());

/** "Ada, Grace, and Joan". @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat("en").format(items);

/** @param {{name: string}[]} people */
export const namesOf = (people) => listOf(people.map(({ name }) => bidiIsolate(name)));

/** Any JSON value on one line, without its null fields. @param {unknown} value @returns {string} */
export function inline(value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(nested).join(" ") || "none";
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .filter(([, field]) => field !== null)
    .map(([name, field]) => `${words(name)} ${isRecord(field) ? nested(field) : inline(field)}`)
    .join(", ");
}

/** @param {unknown} value */
const nested = (value) => (value && typeof value === "object" ? `(${inline(value)})` : inline(value));

/**
 * A command or an event on one line, such as "Pass", "Add 2" or "Bid: count 2, face 5".
 * @param {string} type @param {Record<string, unknown>} fields
 */
export function describe(type, fields) {
  const [first, ...others] = Object.values(fields).filter((value) => value !== null);
  if (first === undefined) return heading(type);
  const isPlain = others.length === 0 && ["string", "number"].includes(typeof first);
  return isPlain ? `${heading(type)} ${first}` : `${heading(type)}: ${inline(fields)}`;
}
