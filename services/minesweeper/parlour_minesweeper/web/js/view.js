/** The types and validation of the server's view of a round. */

import { isRecord } from "/static/js/wire.js";

/** @import * as Wire from "parlour-client/schema" */
/** @import { Sent } from "/static/js/wire.js" */

/**
 * @typedef {Omit<Sent<Wire.MinesweeperView>, "round" | "stats"> & {round?: number, stats: Stats}} View
 *   A server that omits `round` refuses it in a command, and `flagged` too.
 * @typedef {Sent<Wire.Stats>} Stats
 * @typedef {Wire.HintView} Hint
 * @typedef {Wire.Cell} Cell
 */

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
