/** Fetches listings of games of every kind: the player's own games, and the public ones. */

import { api } from "../api.js";

/** @import { Seat } from "../wire.js" */

/**
 * @typedef {object} ListedGame
 * @property {string} kind
 * @property {string} id
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Seat[]} seats
 * @property {Record<string, any>} options
 * @property {string} lastActivityAt
 * @property {boolean} [isOwn]
 */

/** @typedef {{games: ListedGame[], complete: boolean}} Listing */

/** @type {Record<string, string>} */
export const TITLES = { minesweeper: "Minesweeper", jackaroo: "Jackaroo", boards: "Boards" };
export const KINDS = Object.keys(TITLES);

const RUNNING = ["waiting", "playing"];

export function ownGames() {
  return mergeListings(KINDS.map(ownGamesOf));
}

export function publicGames() {
  const pages = KINDS.flatMap((kind) =>
    RUNNING.map((status) => api("GET", `/api/v1/games/${kind}`, { query: { status, limit: 10 } })),
  );
  const isOpen = (/** @type {ListedGame} */ game) => game.options.allowSpectators || hasRoom(game);
  return mergeListings(pages.map(async (page) => (await page).games.filter(isOpen)));
}

/** @param {ListedGame} game */
export const hasRoom = ({ status, options }) => status === "waiting" || options.coop === true;

/** @param {string} kind @returns {Promise<ListedGame[]>} */
async function ownGamesOf(kind) {
  /**
   * @param {Record<string, string>} [filter]
   * @returns {Promise<{games: ListedGame[], nextCursor: string | null}>}
   */
  const page = (filter) =>
    api("GET", `/api/v1/games/${kind}`, { query: { mine: true, limit: 200, ...filter } });
  const { games, nextCursor: cursor } = await page();
  // A running game may be older than a full page of finished ones, so query for those by status.
  const older = cursor ? await Promise.all(RUNNING.map((status) => page({ status, cursor }))) : [];
  return [...games, ...older.flatMap((rest) => rest.games)].map((game) => ({ ...game, isOwn: true }));
}

/**
 * Merges and sorts listings. A service that is down hides only its own games.
 * @param {Promise<ListedGame[]>[]} parts @returns {Promise<Listing>}
 */
async function mergeListings(parts) {
  const outcomes = await Promise.allSettled(parts);
  const games = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  games.sort((a, b) => sortPriority(b) - sortPriority(a) || b.lastActivityAt.localeCompare(a.lastActivityAt));
  return { games, complete: outcomes.every(({ status }) => status === "fulfilled") };
}

/**
 * A sort key, highest first: games in which someone may be waiting come first, and finished games last.
 * @param {ListedGame} game
 */
function sortPriority({ status, seats }) {
  if (status === "finished") return 0;
  return status === "waiting" || seats.length > 1 ? 2 : 1;
}
