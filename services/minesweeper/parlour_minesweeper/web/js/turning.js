/** A wide field is drawn with its rows as columns on an upright phone. Whatever names a cell follows suit. */

/** @typedef {{rows: number, cols: number}} Size */

export const uprightPhone = matchMedia("(max-width: 48rem) and (orientation: portrait)");

/** @param {Size} size */
export const isTurned = ({ rows, cols }) => uprightPhone.matches && cols > rows;

/** Rewrites each "row 2, column 7" in a text to what the player sees. @param {string} text @param {Size} size */
export const asShown = (text, size) =>
  isTurned(size) ? text.replace(/row (\d+), column (\d+)/g, "row $2, column $1") : text;
