/** Three-way merging of a form's values with what another tab has saved meanwhile. */

import { isRecord } from "/static/js/wire.js";

/** Deep equality of JSON values. @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  /** @param {string} _key @param {unknown} value */
  const sorted = (_key, value) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}

/**
 * A value that has both sides' changes, or undefined if they conflict. Only a list can have both.
 * @param {unknown} base @param {unknown} mine @param {unknown} theirs @returns {unknown}
 */
export function merge(base, mine, theirs) {
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (!Array.isArray(base) || !Array.isArray(mine) || !Array.isArray(theirs)) return undefined;
  if (base.length !== mine.length || base.length !== theirs.length) return spliceBoth(base, mine, theirs);
  const items = base.map((item, index) => merge(item, mine[index], theirs[index]));
  return items.includes(undefined) ? undefined : items;
}

/** @param {unknown[]} base @param {unknown[]} mine @param {unknown[]} theirs */
function spliceBoth(base, mine, theirs) {
  const [own, other] = [difference(base, mine), difference(base, theirs)];
  const [first, second] = other.end <= own.start ? [other, own] : [own, other];
  if (first.end > second.start) return undefined;
  return [
    ...base.slice(0, first.start),
    ...first.items,
    ...base.slice(first.end, second.start),
    ...second.items,
    ...base.slice(second.end),
  ];
}

/**
 * The shortest stretch of `base` whose replacement gives `changed`.
 * @param {unknown[]} base @param {unknown[]} changed
 */
function difference(base, changed) {
  const shared = Math.min(base.length, changed.length);
  let [start, tail] = [0, 0];
  while (start < shared && isSame(base[start], changed[start])) start++;
  while (start + tail < shared && isSame(base.at(-1 - tail), changed.at(-1 - tail))) tail++;
  return { start, end: base.length - tail, items: changed.slice(start, changed.length - tail) };
}
