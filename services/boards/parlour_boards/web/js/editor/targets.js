/** The squares that actions lead to. */

import { isRecord } from "/static/js/wire.js";
import { squareAt } from "./documents.js";

/** @import { BoardDocument } from "./documents.js" */

const TARGETS = ["position", "target_position"];

/**
 * A copy of actions, cards or a form's values, with each square that they lead to replaced.
 * @template Value @param {Value} value @param {(position: number) => number} replace @returns {Value}
 */
function mapTargets(value, replace) {
  return JSON.parse(JSON.stringify(value), (key, held) => (TARGETS.includes(key) ? replace(held) : held));
}

/**
 * How many cards, tiles and squares lead to a square.
 * @param {BoardDocument} design @param {number} position
 */
export function countLeadingTo({ decks, tiles, positions }, position) {
  const actions = [
    ...[...Object.values(decks).flat(), ...tiles].map(({ action }) => action),
    ...positions.map((square) => square.override_action),
  ];
  /** @param {unknown} part @returns {boolean} */
  const leadsThere = (part) =>
    (isRecord(part) || Array.isArray(part)) &&
    Object.entries(part).some(([key, held]) =>
      TARGETS.includes(key) ? held === position : leadsThere(held),
    );
  return actions.filter(leadsThere).length;
}

/**
 * Names the city or tile on a square, or is "" for a gap.
 * @param {BoardDocument} design @param {number} position
 */
export function pieceAt(design, position) {
  const { city, tile } = squareAt(design, position) ?? {};
  return city ? `city ${city.id}` : tile ? `tile ${tile.id}` : "";
}

/**
 * Brings values that were written against one version of a board up to date with the moves made since.
 * @template Value @param {Value} value @param {BoardDocument} then @param {BoardDocument} now
 */
export function followMoves(value, then, now) {
  return mapTargets(value, (target) => {
    const piece = pieceAt(then, target);
    if (pieceAt(now, target) === piece) return target;
    const arrival = now.positions.find(
      ({ position }) => pieceAt(now, position) === piece && pieceAt(then, position) !== piece,
    );
    return arrival?.position ?? target;
  });
}
