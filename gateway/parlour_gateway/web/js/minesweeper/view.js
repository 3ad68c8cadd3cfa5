/** What the server shows of a round. */

import { isRecord } from "../wire.js";

/**
 * @typedef {object} View
 * @property {"PLAYING" | "LOST" | "WON"} status
 * @property {number} rows
 * @property {number} cols
 * @property {number} mines
 * @property {string[]} cells A string a row, and in it a mark a cell.
 * @property {{timeMs: number, clicks: number, startedAt: string | null}} stats
 */

/** @typedef {{row: number, col: number}} Cell */

export const UNOPENED = "#";
export const FLAG = "F";
export const MINE = "*";

/** @param {unknown} view @returns {view is View} */
export function isView(view) {
  if (!isRecord(view) || !isRecord(view.stats) || !Array.isArray(view.cells)) return false;
  const { timeMs, clicks, startedAt } = view.stats;
  return (
    (view.status === "PLAYING" || view.status === "LOST" || view.status === "WON") &&
    [view.mines, timeMs, clicks].every(Number.isFinite) &&
    (startedAt === null || (typeof startedAt === "string" && !Number.isNaN(Date.parse(startedAt)))) &&
    view.cells.length > 0 &&
    view.cells.length === view.rows &&
    view.cells.every((row) => typeof row === "string" && row.length === view.cols && /^[#F*0-8]+$/.test(row))
  );
}
