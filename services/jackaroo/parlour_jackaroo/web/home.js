/** Jackaroo's card and listings on the home page. */

import { startGame } from "/static/js/table/start.js";

/** @import { ListedGame } from "/static/js/home/listings.js" */

export const starts = {
  "Play against bots": () => startGame("jackaroo", { playerCount: 4 }, { bots: 3 }),
  "Quick match": () => startGame("jackaroo", {}, { match: true }),
};

/** @param {ListedGame} game */
export const variant = ({ id, options }) => `${options.ruleset} · ${id}`;
