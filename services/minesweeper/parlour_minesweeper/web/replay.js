/** Minesweeper on the replay page: its game UI, and phrases for its events. */

import { formatDuration } from "/static/js/clock.js";
import { pluralize } from "/static/js/plural.js";

export { createGameUi } from "./js/game-ui.js";

/** @import { Phrases } from "/static/js/replay/phrases.js" */

/** @param {{view: {cols: number}}} game @returns {Promise<Phrases>} */
export async function phrasesFor({ view: { cols } }) {
  const at = (/** @type {number} */ cell) =>
    `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
  return {
    MinesLaid: () => "The mines are laid.",
    CellsOpened: ({ seat, cell, cells }, nameOf) =>
      `${nameOf(seat)} opens ${pluralize(cells.length, "cell")} at ${at(cell)}.`,
    MineHit: ({ seat, cell }, nameOf) => `${nameOf(seat)} hits a mine at ${at(cell)}.`,
    FieldCleared: ({ timeMs }) => `The field is cleared in ${formatDuration(timeMs)}.`,
    HintGiven: ({ seat }, nameOf) => `${nameOf(seat)} takes a hint.`,
    FlagPlaced: ({ seat, cell }, nameOf) => `${nameOf(seat)} flags ${at(cell)}.`,
    FlagRemoved: ({ seat, cell }, nameOf) => `${nameOf(seat)} takes the flag off ${at(cell)}.`,
    RoundRestarted: ({ seat }, nameOf) => `${nameOf(seat)} starts a new round.`,
  };
}
