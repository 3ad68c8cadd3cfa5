/**
 * Playing cards, and what each can do. Powers serve only to explain: the server's `legal` decides what can be
 * played.
 */

import { element } from "/static/js/dom.js";
import { emblem, inlineSvg } from "./svg.js";

/** @import { Card, View } from "./view.js" */

/**
 * @typedef {object} Power
 * @property {string} reminder
 * @property {number[]} steps
 * @property {boolean} [leavesBase]
 */

/** @type {Record<string, Power>} */
const COMMON_POWERS = {
  4: { reminder: "4 backwards", steps: [-4] },
  5: { reminder: "Any marble 5", steps: [5] },
  7: { reminder: "7, or split", steps: [7] },
  10: { reminder: "10, or attack", steps: [10] },
  J: { reminder: "Swap", steps: [] },
  Q: { reminder: "Move 12", steps: [12] },
  K: { reminder: "Leave base, or sweep 13", steps: [13], leavesBase: true },
};

/** @type {Record<View["ruleset"], Record<string, Power>>} */
const POWERS = {
  quick: {
    ...COMMON_POWERS,
    A: { reminder: "Leave base, or 1", steps: [1], leavesBase: true },
    2: { reminder: "Leave base, or 2", steps: [2], leavesBase: true },
    "red J": { reminder: "Move 11", steps: [11] },
    "red Q": { reminder: "Attack", steps: [] },
  },
  classic: { ...COMMON_POWERS, A: { reminder: "Leave base, 1 or 11", steps: [1, 11], leavesBase: true } },
};

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** @param {Card} card */
const isRed = ({ suit }) => suit === "hearts" || suit === "diamonds";

/** @param {Card} card */
export const cardName = ({ rank, suit }) => `${RANKS[rank] ?? rank} of ${suit}`;

/** @param {Card} card @param {View["ruleset"]} ruleset @returns {Power} */
export function powerOf(card, ruleset) {
  const powers = POWERS[ruleset];
  const plain = { reminder: `Move ${card.rank}`, steps: [Number(card.rank)] };
  return (isRed(card) && powers[`red ${card.rank}`]) || (powers[card.rank] ?? plain);
}

/** @param {Card} card */
export function cardFace(card) {
  return element(
    "span",
    { class: isRed(card) ? "face red" : "face", role: "img", "aria-label": cardName(card) },
    element("b", {}, card.rank),
    inlineSvg("pip", emblem(card.suit, 1)),
  );
}

/** @param {number} count */
export const countOfCards = (count) => (count === 1 ? "1 card" : `${count} cards`);
