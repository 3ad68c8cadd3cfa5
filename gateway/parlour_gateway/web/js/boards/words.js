/** How the table names things. Names are isolated, so that one in another script cannot reorder a sentence. */

import { counted } from "../counting.js";
import { element } from "../dom.js";
import { describeSquare, money } from "./layout.js";

/**
 * @typedef {{layout: import("./layout.js").Layout, snapshot: {seats: {seat: number, name: string}[]}}} Names
 * @typedef {Node | string} Part
 */

export const HOTEL = 5;

/** A template tag that keeps elements as elements. @param {TemplateStringsArray} texts @param {Part[]} parts */
export function say(texts, ...parts) {
  return element("span", {}, ...texts.flatMap((text, index) => [text, parts[index] ?? ""]));
}

/** @param {Names} scene @param {number} seat */
export function seatName({ snapshot }, seat) {
  return snapshot.seats.find((taken) => taken.seat === seat)?.name ?? `Seat ${seat + 1}`;
}

/** @param {Names} scene @param {import("./view.js").Party} party */
export function who(scene, party) {
  if (typeof party === "number") return element("bdi", { class: "boards-name" }, seatName(scene, party));
  return party === "pot" ? "the vacation pot" : "the bank";
}

/** @param {Names} scene @param {number} position */
export function where({ layout }, position) {
  return element("bdi", {}, describeSquare(layout, position).title);
}

/** @param {number} houses */
export function buildings(houses) {
  return houses === HOTEL ? "a hotel" : counted(houses, "house");
}

/** What is built on a property, or owed on it. @param {import("./view.js").Holding} held */
export function condition({ houses, mortgaged }) {
  if (mortgaged) return "mortgaged";
  return houses ? buildings(houses) : "";
}

/** One side of a trade. @param {Names} scene @param {import("./view.js").Bundle} bundle @param {number[]} mortgaged */
export function goods(scene, { cash, properties, jailCards }, mortgaged) {
  /** @type {Part[]} */
  const parts = properties.map(
    (at) => say`${where(scene, at)}${mortgaged.includes(at) ? " (mortgaged)" : ""}`,
  );
  if (cash) parts.push(money(cash));
  if (jailCards) parts.push(counted(jailCards, "jail card"));
  const listed = parts.flatMap((part, index) => [index === parts.length - 1 ? " and " : ", ", part]).slice(1);
  return parts.length ? element("span", {}, ...listed) : "nothing";
}
