/** The property-trading game on the replay page: its game UI, and the phrases of its in-game log. */

import { api } from "/static/js/api.js";
import { winnersPhrase } from "/static/js/replay/phrases.js";
import { PHRASES } from "./js/phrases.js";

export { createGameUi } from "./js/game-ui.js";

/** @import { Phrases, SeatNamer } from "/static/js/replay/phrases.js" */

/** @param {{id: string, seats: {seat: number}[]}} game @returns {Promise<Phrases>} */
export async function phrasesFor({ id, seats }) {
  const layout = await api("GET", `/api/games/${encodeURIComponent(id)}/board`);
  /** @type {Map<number, Record<string, any>>} */
  const proposals = new Map();

  /** @param {SeatNamer} nameOf Returns a seat's name as of that step. */
  const context = (nameOf) => ({
    layout,
    snapshot: { seats: seats.map(({ seat }) => ({ seat, name: nameOf(seat) })) },
    proposal: (/** @type {number} */ trade) => proposals.get(trade),
  });

  /** @type {Phrases} */
  const phrases = { GameWon: winnersPhrase };
  for (const [type, phrase] of Object.entries(PHRASES)) {
    phrases[type] = (data, nameOf) => {
      if (type === "TradeProposed") proposals.set(data.id, data);
      return phrase(data, context(nameOf));
    };
  }
  return phrases;
}
