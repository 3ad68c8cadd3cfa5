/** Fetches listings of games of every kind: the player's own games, and the public ones. */

import { api } from "../api.js";
import { loadCatalogue } from "./catalogue.js";

/** @import { Seat } from "../wire.js" */
/** @import { Entry } from "./catalogue.js" */

/**
 * @typedef {object} ListedGame
 * @property {string} kind
 * @property {string} id
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Seat[]} seats
 * @property {Record<string, any>} options
 * @property {string} lastActivityAt
 */

/**
 * @typedef {ListedGame & {title: string, variant: string, hasRoom: boolean, isOwn: boolean}} Row
 * @typedef {{games: Row[], complete: boolean}} Listing
 */

const RUNNING = ["waiting", "playing"];

export async function ownGames() {
  const entries = await loadCatalogue();
  return mergeListings(entries.map(async (entry) => rowsOf(entry, await ownGamesOf(entry.name), true)));
}

export async function publicGames() {
  const pages = (await loadCatalogue()).flatMap((entry) =>
    RUNNING.map(async (status) => {
      const { games } = await api("GET", `/api/v1/games/${entry.name}`, { query: { status, limit: 10 } });
      return rowsOf(entry, games, false).filter((game) => game.options.allowSpectators || game.hasRoom);
    }),
  );
  return mergeListings(pages);
}

/** @param {Entry} entry @param {ListedGame[]} games @param {boolean} isOwn @returns {Row[]} */
function rowsOf({ title, variant, hasRoom }, games, isOwn) {
  return games.map((game) => ({ ...game, title, variant: variant(game), hasRoom: hasRoom(game), isOwn }));
}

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
  return [...games, ...older.flatMap((rest) => rest.games)];
}

/**
 * Merges and sorts listings. A service that is down hides only its own games.
 * @param {Promise<Row[]>[]} parts @returns {Promise<Listing>}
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
