/** Finding games of every kind: the player's own, and the public ones. */

import { api } from "../api.js";

/** @import { Seat } from "../wire.js" */

/**
 * @typedef {object} Listed
 * @property {string} kind
 * @property {string} id
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Seat[]} seats
 * @property {Record<string, any>} options
 * @property {string} lastActivityAt
 * @property {boolean} [isOwn]
 */

/** @typedef {{games: Listed[], complete: boolean}} Listing */

/** @type {Record<string, string>} */
export const TITLES = { minesweeper: "Minesweeper", jackaroo: "Jackaroo", boards: "Boards" };
export const KINDS = Object.keys(TITLES);

const RUNNING = ["waiting", "playing"];

export function ownGames() {
  return gather(KINDS.map(ownGamesOf));
}

export function publicGames() {
  const pages = KINDS.flatMap((kind) =>
    RUNNING.map((status) => api("GET", `/api/v1/games/${kind}`, { query: { status, limit: 10 } })),
  );
  const isOpen = (/** @type {Listed} */ game) => game.options.allowSpectators || hasRoom(game);
  return gather(pages.map(async (page) => (await page).games.filter(isOpen)));
}

/** @param {Listed} game */
export const hasRoom = ({ status, options }) => status === "waiting" || options.coop === true;

/** @param {string} kind @returns {Promise<Listed[]>} */
async function ownGamesOf(kind) {
  /** @param {Record<string, string>} [filter] @returns {Promise<{games: Listed[], nextCursor: string | null}>} */
  const page = (filter) =>
    api("GET", `/api/v1/games/${kind}`, { query: { mine: true, limit: 200, ...filter } });
  const { games, nextCursor: cursor } = await page();
  // A running game may be older than a whole page of ended ones.
  const older = cursor ? await Promise.all(RUNNING.map((status) => page({ status, cursor }))) : [];
  return [...games, ...older.flatMap((rest) => rest.games)].map((game) => ({ ...game, isOwn: true }));
}

/** One service that is down hides only its own games. @param {Promise<Listed[]>[]} parts @returns {Promise<Listing>} */
async function gather(parts) {
  const outcomes = await Promise.allSettled(parts);
  const games = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  games.sort((a, b) => urgency(b) - urgency(a) || b.lastActivityAt.localeCompare(a.lastActivityAt));
  return { games, complete: outcomes.every(({ status }) => status === "fulfilled") };
}

/** Games in which someone may be waiting come first, and ended ones last. @param {Listed} game */
function urgency({ status, seats }) {
  if (status === "finished") return 0;
  return status === "waiting" || seats.length > 1 ? 2 : 1;
}
