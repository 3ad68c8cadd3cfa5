/** Minesweeper's card and listings on the home page. */

import { api } from "/static/js/api.js";
import { leaveFor } from "/static/js/busy.js";
import { gameUrl, startGame } from "/static/js/table/start.js";

/** @import { ListedGame } from "/static/js/home/listings.js" */

export const starts = {
  "Play now": () => startGame("minesweeper", { level: "beginner" }),
  "Play with friends": async () => {
    const body = { level: "intermediate", coop: true, allowSpectators: true };
    leaveFor(`${gameUrl(await api("POST", "/api/v1/games/minesweeper", { body }))}&invite`);
  },
};

export const links = { "Carry on, or choose a level": "/minesweeper" };

export const linksWatch = true;

/** @param {ListedGame} game */
export const hasRoom = ({ options }) => options.coop === true;

/** @param {ListedGame} game */
export const variant = ({ options: { level, noGuess, coop } }) =>
  [level ?? "custom", noGuess && "no guessing", coop && "co-op"].filter(Boolean).join(" · ");
