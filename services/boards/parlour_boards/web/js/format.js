/**
 * Formats players, squares and trades for display. Names go in <bdi>, so that a right-to-left one cannot
 * reorder a sentence.
 */

import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { describeSquare, money } from "./layout.js";

/**
 * @typedef {{layout: import("./layout.js").Layout, snapshot: {seats: {seat: number, name: string}[]}}} NameContext
 * @typedef {Node | string} Part
 */

export const HOTEL = 5;

/**
 * A template tag that builds a <span>, inserting interpolated elements as nodes rather than as text.
 * @param {TemplateStringsArray} texts @param {Part[]} parts
 */
export function sentence(texts, ...parts) {
  return element("span", {}, ...texts.flatMap((text, index) => [text, parts[index] ?? ""]));
}

/** @param {NameContext} context @param {number} seat */
export function seatName({ snapshot }, seat) {
  return snapshot.seats.find((taken) => taken.seat === seat)?.name ?? `Seat ${seat + 1}`;
}

/** @param {NameContext} context @param {import("./view.js").Party} party */
export function partyName(context, party) {
  if (typeof party === "number") return element("bdi", { class: "boards-name" }, seatName(context, party));
  return party === "pot" ? "the vacation pot" : "the bank";
}

/** @param {NameContext} context @param {number} position */
export function squareName({ layout }, position) {
  return element("bdi", {}, describeSquare(layout, position).title);
}

/** @param {number} houses */
export function buildings(houses) {
  return houses === HOTEL ? "a hotel" : pluralize(houses, "house");
}

/**
 * Describes a property's state: mortgaged, or its buildings, or "" if neither.
 * @param {import("./view.js").Holding} held
 */
export function propertyStatus({ houses, mortgaged }) {
  if (mortgaged) return "mortgaged";
  return houses ? buildings(houses) : "";
}

/**
 * Describes one side of a trade.
 * @param {NameContext} context @param {import("./view.js").Bundle} bundle @param {number[]} mortgaged
 */
export function describeBundle(context, { cash, properties, jailCards }, mortgaged) {
  /** @type {Part[]} */
  const parts = properties.map(
    (at) => sentence`${squareName(context, at)}${mortgaged.includes(at) ? " (mortgaged)" : ""}`,
  );
  if (cash) parts.push(money(cash));
  if (jailCards) parts.push(pluralize(jailCards, "jail card"));
  const listed = parts.flatMap((part, index) => [index === parts.length - 1 ? " and " : ", ", part]).slice(1);
  return parts.length ? element("span", {}, ...listed) : "nothing";
}
