/** Words for Minesweeper's events. */

import { formatDuration } from "../../clock.js";
import { counted } from "../../counting.js";

/** @import { Phrases } from "./table.js" */

/** @param {{view: {cols: number}}} game @returns {Promise<Phrases>} */
export async function phrasesFor({ view: { cols } }) {
  const at = (/** @type {number} */ cell) =>
    `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
  return {
    MinesLaid: () => "The mines are laid.",
    CellsOpened: ({ seat, cell, cells }, who) =>
      `${who(seat)} opens ${counted(cells.length, "cell")} at ${at(cell)}.`,
    MineHit: ({ seat, cell }, who) => `${who(seat)} hits a mine at ${at(cell)}.`,
    FieldCleared: ({ timeMs }) => `The field is cleared in ${formatDuration(timeMs)}.`,
    HintGiven: ({ seat }, who) => `${who(seat)} takes a hint.`,
    FlagPlaced: ({ seat, cell }, who) => `${who(seat)} flags ${at(cell)}.`,
    FlagRemoved: ({ seat, cell }, who) => `${who(seat)} takes the flag off ${at(cell)}.`,
    RoundRestarted: ({ seat }, who) => `${who(seat)} starts a new round.`,
  };
}
