/** Says why a card has no move. It is asked only about cards that the server's `legal` leaves out. */

import { listOf } from "/static/js/words.js";
import { powerOf } from "./cards.js";

/** @import { Card, View } from "./view.js" */
/** @typedef {View["marbles"][string]} Marble */

const LANE_HOLES = 4;

/** @param {Marble} marble */
const isOnRing = ({ position }) => position.startsWith("node_");
/** @param {Marble} marble */
const isInLane = ({ position }) => position.startsWith("home_");

/** @param {View} view @param {number} seat @param {Card} card */
export function whyNoMove(view, seat, card) {
  const { steps, leavesBase } = powerOf(card, view.ruleset);
  const own = marblesToMove(view, seat);
  const inPlay = own.filter((marble) => isOnRing(marble) || isInLane(marble));
  if (inPlay.length === 0 && !leavesBase) {
    const starters = view.ruleset === "quick" ? "An ace, a 2 or a king" : "An ace or a king";
    return `You have no marble in play. ${starters} lets one leave base.`;
  }
  if (steps.length === 0) {
    return own.some(isOnRing)
      ? "Nobody else has a marble on the ring that is not on a safe hole."
      : "A swap needs a marble of yours on the ring.";
  }
  /** @type {(string | null)[]} */
  const obstacles = inPlay.flatMap((marble) => steps.map((count) => obstacle(view, marble, count, card)));
  if (leavesBase && own.some(({ position }) => position === "BASE")) obstacles.push("your start is taken");
  const causes = listOf([...new Set(obstacles)].filter((cause) => cause !== null));
  return card.rank === "7"
    ? `The seven cannot be played out, as ${causes}.`
    : `It cannot be played, as ${causes}.`;
}

/** A player's own marbles, or the partner's once the lane is full. @param {View} view @param {number} seat */
function marblesToMove({ players, marbles }, seat) {
  const of = (/** @type {number} */ owner) =>
    Object.values(marbles).filter(({ color }) => color === players[owner]?.color);
  const partner = players.findIndex(({ team }, other) => other !== seat && team === players[seat]?.team);
  return partner >= 0 && of(seat).every(isInLane) ? of(partner) : of(seat);
}

/** What stops a marble, or null. @param {View} view @param {Marble} marble @param {number} steps @param {Card} card */
function obstacle(view, marble, steps, card) {
  const isClassic = view.ruleset === "classic";
  if (isClassic && steps < 0 && isInLane(marble)) return "no marble comes back out of the lane";
  const path = pathOf(view, marble, steps);
  if (!path) return "the lane takes an exact count";
  const met = path.map((cell) => Object.values(view.marbles).find(({ position }) => position === cell));
  if (!isClassic) return met.at(-1)?.color === marble.color ? "you cannot land on your own colour" : null;
  if (met.some((other) => other && isInLane(other))) return "no marble jumps another in the lane";
  if (met.some((other) => other && view.board[other.position]?.isStartFor === other.color))
    return "a marble on its own start bars the way";
  if (card.rank === "K") return null;
  if (met.some((other) => other?.color === marble.color)) return "your own colour is in the way";
  const passed = met.slice(0, -1);
  const hasPair = passed.some((other, step) => other && other.color === passed[step + 1]?.color);
  return hasPair ? "a blockade of two marbles bars the way" : null;
}

/** The holes that a marble would cross, or null if its lane ends first. @param {View} view @param {Marble} marble @param {number} steps */
function pathOf({ board }, { position, color }, steps) {
  const path = [];
  for (let cell = position; path.length < Math.abs(steps); path.push(cell)) {
    if (steps > 0 && cell === `home_${color}_${LANE_HOLES}`) return null;
    const { next = [], prev = "", isHomeEntranceFor } = board[cell] ?? {};
    cell = steps < 0 ? prev : (next[isHomeEntranceFor === color ? 1 : 0] ?? "");
  }
  return path;
}
