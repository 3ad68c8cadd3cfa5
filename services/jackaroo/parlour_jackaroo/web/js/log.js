/** The game's log, in the players' names. The server writes it in colours, for the room protocol's clients. */

import { bidiIsolate } from "/static/js/dom.js";
import { seatName, seatOf } from "./view.js";

/** @import { Game } from "./view.js" */

// A player is a capitalised colour, and a marble is "a red marble" or "a red one".
const COLOUR_PHRASE = /\b(Red|Blue|Yellow|Green)\b|\b[Aa] (red|blue|yellow|green) (?:marble|one)/g;

/** The log's lines, oldest first. @param {Game} game */
export function logLines(game) {
  /** @param {string} color */
  const nameOf = (color) => bidiIsolate(seatName(game, seatOf(game.view, color.toLowerCase())));
  return game.view.lastActionLog.map((line, index, lines) =>
    line
      .replace(/moved 4/, lines[index - 1]?.includes("played the 4 ") ? "$& backwards" : "$&")
      .replace(COLOUR_PHRASE, (_, player, owner) => (player ? nameOf(player) : `${nameOf(owner)}'s marble`)),
  );
}
