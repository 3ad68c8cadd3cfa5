/** The position and size of each square of a track. */

/** On a longer track the squares of a ring would be too thin to read, so it is laid out in winding rows. */
export const MAX_RING_LENGTH = 68;
const ROW = 10;

/** A corner's width, as a percentage of the ring's. @param {number} length */
export function cornerWidth(length) {
  return Math.min(15, Math.max(11.5, 150 / (length / 4 + 2)));
}

/**
 * A square's box on the ring, in percentages, clockwise from the bottom right. Each side divides its length
 * among its own squares, so there are no gaps when the track's length is not a multiple of four.
 * @param {number} position @param {number} length
 */
export function onRing(position, length) {
  const corner = cornerWidth(length);
  const far = 100 - corner;
  const cornerAt = (/** @type {number} */ side) => Math.round((side * length) / 4);
  const side = [1, 2, 3].filter((later) => position >= cornerAt(later)).length;
  const step = position - cornerAt(side);
  const span = step ? (far - corner) / (cornerAt(side + 1) - cornerAt(side) - 1) : corner;
  const along = step ? corner + (step - 1) * span : 0;
  const back = 100 - along - span;
  if (side === 0)
    return { side: step ? "bottom" : "corner", left: back, top: far, width: span, height: corner };
  if (side === 1) return { side: step ? "left" : "corner", left: 0, top: back, width: corner, height: span };
  if (side === 2) return { side: step ? "top" : "corner", left: along, top: 0, width: span, height: corner };
  return { side: step ? "right" : "corner", left: far, top: along, width: corner, height: span };
}

/**
 * A square's grid cell on a winding track: left to right, then back along the next row. Grid lines count from
 * 1.
 * @param {number} position
 */
export function inRows(position) {
  const row = Math.floor(position / ROW);
  const step = position % ROW;
  const forwards = row % 2 === 0;
  return { row: row + 1, column: forwards ? step + 1 : ROW - step, turns: step === ROW - 1 };
}
