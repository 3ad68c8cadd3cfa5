/** The property-trading game's card and listings on the home page. */

import { startGame } from "/static/js/table/start.js";

/** @import { ListedGame } from "/static/js/home/listings.js" */

export const starts = {
  "Play against bots": () => startGame("boards", {}, { bots: 3 }),
  "Quick match": () => startGame("boards", {}, { match: true }),
};

export const links = { "Set up a table": "/boards", "Design a board": "/editor" };

/** @param {ListedGame} game */
export const variant = ({ id, options }) => [options.name, id].filter(Boolean).join(" · ");
