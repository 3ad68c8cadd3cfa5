/** Minesweeper on the replay page: its game UI, its rounds, and phrases for its events. */

import { formatDuration } from "/static/js/clock.js";
import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { roundLabel } from "./js/scoreboard.js";
import { asShown, uprightPhone } from "./js/turning.js";

export { createGameUi } from "./js/game-ui.js";

/** @import { Phrases } from "/static/js/replay/phrases.js" */
/** @import { GameEvent } from "/static/js/wire.js" */
/** @import { View } from "./js/view.js" */

/** @param {{view: View}} game @returns {Promise<Phrases>} */
export async function phrasesFor({ view }) {
  /** @type {(() => void)[]} */
  const rewriters = [];
  uprightPhone.addEventListener("change", () => {
    for (const rewrite of rewriters) rewrite();
  });

  /** A sentence that ends with a cell's place, which changes when the phone is turned. @param {string} opening @param {number} cell */
  function at(opening, cell) {
    const place = new Text();
    const rewrite = () => {
      place.data = asShown(`row ${Math.floor(cell / view.cols) + 1}, column ${(cell % view.cols) + 1}`, view);
    };
    rewrite();
    rewriters.push(rewrite);
    return element("span", {}, `${opening} `, place, ".");
  }

  return {
    MinesLaid: () => "The mines are laid.",
    CellsOpened: ({ seat, cell, cells }, nameOf) =>
      at(`${nameOf(seat)} opens ${pluralize(cells.length, "cell")} at`, cell),
    MineHit: ({ seat, cell }, nameOf) => at(`${nameOf(seat)} hits a mine at`, cell),
    FieldCleared: ({ timeMs }) => `The field is cleared in ${formatDuration(timeMs)}.`,
    HintGiven: ({ seat }, nameOf) => `${nameOf(seat)} takes a hint.`,
    FlagPlaced: ({ seat, cell }, nameOf) => at(`${nameOf(seat)} flags`, cell),
    FlagRemoved: ({ seat, cell }, nameOf) => at(`${nameOf(seat)} takes the flag off`, cell),
    RoundRestarted: ({ seat }, nameOf) => `${nameOf(seat)} starts a new round.`,
  };
}

/** @param {GameEvent[]} events */
export function roundsOf(events) {
  /** @type {{version: number, status: View["status"], timeMs: number}[]} */
  const rounds = [];
  for (const { type, version, data } of events) {
    if (type === "GameCreated" || type === "RoundRestarted")
      rounds.push({ version, status: "PLAYING", timeMs: 0 });
    if (type === "MineHit") Object.assign(rounds.at(-1) ?? {}, { status: "LOST" });
    if (type === "FieldCleared") Object.assign(rounds.at(-1) ?? {}, { status: "WON", timeMs: data.timeMs });
  }
  return rounds.map(({ version, status, timeMs }, index) => ({
    version,
    label: roundLabel(index + 1, status, timeMs),
  }));
}
