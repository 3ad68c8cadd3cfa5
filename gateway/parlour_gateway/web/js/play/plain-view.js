/** Lays out any game's view by its shape. Positions count from 0, as they do in commands. */

import { element } from "../dom.js";
import { isRecord } from "../wire.js";
import { heading, inline } from "../words.js";

/** @param {unknown} value */
const isScalar = (value) => value === null || typeof value !== "object";

/** @param {unknown} value @returns {value is unknown[]} */
const isRow = (value) => Array.isArray(value) && value.every(isScalar);

/** @param {unknown} value @returns {HTMLElement} */
export function plainView(value) {
  if (isScalar(value)) return element("bdi", {}, inline(value));
  const entries = Object.entries(/** @type {object} */ (value));
  if (entries.length === 0) return element("span", { class: "table-note" }, "none");
  const grid = Array.isArray(value) && gridOf(value);
  if (grid) {
    const rows = grid.map((row) => row.map((cell) => cell ?? ""));
    return table("plain-grid", Object.keys(grid[0] ?? []), Object.entries(rows));
  }
  if (isRow(value)) {
    return element("ol", { class: "plain-list" }, ...value.map((item) => element("li", {}, plainView(item))));
  }
  const columns = columnsOf(entries.map(([, item]) => item));
  if (columns) {
    const rows = Object.fromEntries(entries.map(([key, item]) => [key, columns.map((name) => item[name])]));
    return table("plain-table", columns, Object.entries(rows));
  }
  const fields = entries.map(([key, item]) =>
    element(
      "div",
      isScalar(item) || (isRow(item) && !gridOf(item)) ? {} : { class: "plain-block" },
      element("dt", {}, label(key)),
      element("dd", {}, plainView(item)),
    ),
  );
  return element("dl", { class: "plain-fields" }, ...fields);
}

/** A key that is not a field's name may be an id or a player's text, and is kept. @param {string} key */
const label = (key) => element("bdi", {}, /^[a-z][a-zA-Z]*$/.test(key) ? heading(key) : key);

/**
 * The cells of a board: rows of one length, which are lists, or strings with marks such as "." and "#".
 * @param {unknown[]} items @returns {unknown[][] | null}
 */
function gridOf(items) {
  const isDrawn =
    items.length > 2 && items.every((item) => typeof item === "string" && !/[a-z]{2}/.test(item));
  const rows = isDrawn && /[.#_*]/.test(items.join("")) ? items.map((item) => [...String(item)]) : items;
  if (!rows.every(isRow)) return null;
  const width = rows[0]?.length ?? 0;
  return rows.length > 1 && width > 1 && rows.every((row) => row.length === width) ? rows : null;
}

/** The fields of several objects that all have the same ones. @param {unknown[]} items */
function columnsOf(items) {
  if (items.length < 2 || !items.every(isRecord)) return null;
  const columns = Object.keys(items[0] ?? {});
  return items.every((item) => String(Object.keys(item)) === String(columns)) ? columns : null;
}

/** @param {string} name Its class. @param {string[]} columns @param {[string, unknown[]][]} rows */
function table(name, columns, rows) {
  const head = columns.map((column) => element("th", { scope: "col" }, label(column)));
  const body = rows.map(([key, cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label(key)),
      ...cells.map((cell) => element("td", {}, plainView(cell))),
    ),
  );
  return element(
    "table",
    { class: name },
    element("thead", {}, element("tr", {}, element("td"), ...head)),
    element("tbody", {}, ...body),
  );
}
