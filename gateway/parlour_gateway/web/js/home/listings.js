/** Fetches listings of games of every kind: the player's own games, and the public ones. */

import { api } from "../api.js";
import { storedGuest } from "../guest.js";
import { unfinishedGames } from "../turns.js";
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
 * @property {boolean} [yourTurn] The player must move or get ready, or can start the game.
 * @property {boolean} [untouched] It is a one-player game in which nothing has been done.
 */

/**
 * @typedef {ListedGame & {title: string, variant: string, hasRoom: boolean, isOwn: boolean}} Row
 * @typedef {{games: Row[], complete: boolean}} Listing
 */

const RUNNING = ["waiting", "playing"];

/** @returns {Promise<Listing>} */
export async function ownGames() {
  if (!storedGuest()) return { games: [], complete: true };
  const entries = await loadCatalogue();
  const unfinished = unfinishedGames();
  const parts = entries.flatMap((entry) => {
    const query = { mine: true, status: "finished", limit: 200 };
    const running = unfinished.then(({ games, missing }) => {
      if (missing?.includes(entry.name)) throw new Error(`${entry.title} is not answering.`);
      return games.filter(({ kind }) => kind === entry.name);
    });
    const finished = api("GET", `/api/v1/games/${entry.name}`, { query }).then(({ games }) => games);
    return [running, finished].map(async (games) => rowsOf(entry, await games, true));
  });
  return mergeListings(parts);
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
 * A sort key, highest first: the player's turns, games with other people, solo games, finished games, and
 * untouched boards.
 * @param {ListedGame} game
 */
function sortPriority({ status, seats, yourTurn, untouched }) {
  if (untouched) return -1;
  if (status === "finished") return 0;
  if (yourTurn) return 3;
  return status === "waiting" || seats.length > 1 ? 2 : 1;
}
