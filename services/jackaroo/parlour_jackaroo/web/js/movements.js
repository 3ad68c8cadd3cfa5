/** Marble movements to animate, derived from events or from a move that is being chosen. */

/** @import { GameEvent } from "/static/js/wire.js" */
/** @import { Movement } from "./marbles.js" */
/** @import { Move } from "./view.js" */

// A reconnection brings all that was missed. More than a turn for each player would be too long to sit
// through.
const MOST_ANIMATED = 8;

/**
 * The movements in a list of events. Captures and swaps need none: a marble left out of place jumps to its
 * position.
 * @param {GameEvent[]} events
 */
export function movementsOf(events) {
  const moved = events.filter(({ type }) => type === "MarbleMoved");
  return moved.length > MOST_ANIMATED ? [] : moved.map(({ data }) => /** @type {Movement} */ (data));
}

/** @param {Move} move @param {Record<string, string>} positions @returns {Movement} */
export function movementFor({ marbleId = "", targetPosition = "", stepsUsed }, positions) {
  return { marble: marbleId, from: positions[marbleId], to: targetPosition, steps: stepsUsed };
}

/**
 * The marbles' positions after these legs of a split 7.
 * @param {Record<string, string>} positions @param {Move[]} legs
 */
export function positionsAfter(positions, legs) {
  const moved = { ...positions };
  for (const { marbleId = "", targetPosition = "", killedMarbleIds = [] } of legs) {
    for (const captured of killedMarbleIds) moved[captured] = "BASE";
    moved[marbleId] = targetPosition;
  }
  return moved;
}
