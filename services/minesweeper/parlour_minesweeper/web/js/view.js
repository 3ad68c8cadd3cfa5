/** The types and validation of the server's view of a round. */

import { isRecord } from "/static/js/wire.js";

/**
 * @typedef {object} View
 * @property {"PLAYING" | "LOST" | "WON"} status
 * @property {number} [round] Grows at each restart. A server that omits it refuses `round` and `flagged`.
 * @property {number} rows
 * @property {number} cols
 * @property {number} mines
 * @property {string[]} cells One string for each row, with one character for each cell.
 * @property {Stats} stats
 * @property {Hint} [hint]
 * @property {{hit: Cell | null, flagged: Cell[]}} [minesShown] Present while `cells` shows every mine.
 */

/**
 * @typedef {object} Stats The last three fields are present only after a win.
 * @property {number} timeMs
 * @property {number} clicks
 * @property {string | null} startedAt
 * @property {boolean} hinted
 * @property {number} [bbbv]
 * @property {number} [bbbvPerSecond]
 * @property {number} [efficiency]
 */

/**
 * @typedef {object} Hint
 * @property {number} row
 * @property {number} col
 * @property {boolean} safe
 * @property {string} reason
 * @property {Cell[]} because
 * @property {boolean} exact
 * @property {(number | null)[][] | null} probabilities
 */

/** @typedef {{row: number, col: number}} Cell */

export const UNOPENED = "#";
export const FLAG = "F";
export const MINE = "*";

/** @param {unknown} cell */
const isCell = (cell) => isRecord(cell) && Number.isInteger(cell.row) && Number.isInteger(cell.col);

/** @param {unknown} hint */
function isHint(hint) {
  return (
    isRecord(hint) &&
    isCell(hint) &&
    typeof hint.reason === "string" &&
    Array.isArray(hint.because) &&
    hint.because.every(isCell) &&
    (hint.probabilities === null || Array.isArray(hint.probabilities))
  );
}

/** @param {unknown} view @returns {view is View} */
export function isView(view) {
  if (!isRecord(view) || !isRecord(view.stats) || !Array.isArray(view.cells)) return false;
  const { timeMs, clicks, startedAt, bbbv = 0, bbbvPerSecond = 0, efficiency = 0 } = view.stats;
  return (
    (view.status === "PLAYING" || view.status === "LOST" || view.status === "WON") &&
    [view.mines, timeMs, clicks, bbbv, bbbvPerSecond, efficiency].every(Number.isFinite) &&
    (view.round === undefined || Number.isInteger(view.round)) &&
    (view.hint === undefined || isHint(view.hint)) &&
    (startedAt === null || (typeof startedAt === "string" && !Number.isNaN(Date.parse(startedAt)))) &&
    view.cells.length > 0 &&
    view.cells.length === view.rows &&
    view.cells.every((row) => typeof row === "string" && row.length === view.cols && /^[#F*0-8]+$/.test(row))
  );
}
