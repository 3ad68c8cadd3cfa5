/** The marbles' trips that events tell of, or that a move would make. */

/** @import { GameEvent } from "../wire.js" */
/** @import { Movement } from "./marbles.js" */
/** @import { Move } from "./view.js" */

/** Captures and swaps need no trip: what is left out of place is lifted to where it belongs. @param {GameEvent[]} events */
export function movementsOf(events) {
  return events
    .filter(({ type }) => type === "MarbleMoved")
    .map(({ data }) => /** @type {Movement} */ (data));
}

/** @param {Move} move @param {Record<string, string>} positions @returns {Movement} */
export function movementFor({ marbleId = "", targetPosition = "", stepsUsed }, positions) {
  return { marble: marbleId, from: positions[marbleId], to: targetPosition, steps: stepsUsed };
}

/** The board as it would look after these legs of a 7. @param {Record<string, string>} positions @param {Move[]} legs */
export function positionsAfter(positions, legs) {
  const moved = { ...positions };
  for (const { marbleId = "", targetPosition = "", killedMarbleIds = [] } of legs) {
    for (const captured of killedMarbleIds) moved[captured] = "BASE";
    moved[marbleId] = targetPosition;
  }
  return moved;
}
