/**
 * Playing cards, and the rule reminder printed under each. Reminders are only text: the server's `legal`
 * decides what can be played.
 */

import { element } from "/static/js/dom.js";
import { emblem, inlineSvg } from "./svg.js";

/** @import { Card, View } from "./view.js" */

/** @type {Record<string, string>} */
const COMMON_REMINDERS = {
  4: "Back 4",
  5: "Any marble 5",
  7: "7, or split",
  10: "10, or attack",
  J: "Swap",
  Q: "Move 12",
  K: "Start, or sweep 13",
};

/** @type {Record<View["ruleset"], Record<string, string>>} */
const REMINDERS = {
  quick: { ...COMMON_REMINDERS, A: "Start, or 1", 2: "Start, or 2", "red J": "Move 11", "red Q": "Attack" },
  classic: { ...COMMON_REMINDERS, A: "Start, 1 or 11" },
};

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** @param {Card} card */
const isRed = ({ suit }) => suit === "hearts" || suit === "diamonds";

/** @param {Card} card */
export const cardName = ({ rank, suit }) => `${RANKS[rank] ?? rank} of ${suit}`;

/** @param {Card} card @param {View["ruleset"]} ruleset */
export function reminder(card, ruleset) {
  const reminders = REMINDERS[ruleset];
  return (isRed(card) && reminders[`red ${card.rank}`]) || (reminders[card.rank] ?? `Move ${card.rank}`);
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
