/** Marble movements to animate, derived from events or from a move that is being chosen. */

/** @import { GameEvent } from "/static/js/wire.js" */
/** @import { Movement } from "./marbles.js" */
/** @import { Move } from "./view.js" */

/**
 * The movements in a list of events. Captures and swaps need none: a marble left out of place jumps to its
 * position.
 * @param {GameEvent[]} events
 */
export function movementsOf(events) {
  return events
    .filter(({ type }) => type === "MarbleMoved")
    .map(({ data }) => /** @type {Movement} */ (data));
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
