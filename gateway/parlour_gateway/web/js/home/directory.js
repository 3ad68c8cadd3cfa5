/** Finding games of every kind: the player's own under any name, and the public ones. */

import { api } from "../api.js";
import { ensureGuest } from "../guest.js";
import { become, earlierGuests } from "./guests.js";

/** @import { Guest } from "../guest.js" */
/** @import { Seat } from "../wire.js" */

/**
 * @typedef {object} Listed
 * @property {string} kind
 * @property {string} id
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Seat[]} seats
 * @property {Record<string, any>} options
 * @property {string} lastActivityAt
 * @property {Guest} [guest] Who has the seat, in a game of the player's own.
 */

/** @typedef {{games: Listed[], complete: boolean}} Listing */

/** @type {Record<string, string>} */
export const TITLES = { minesweeper: "Minesweeper", jackaroo: "Jackaroo", boards: "Boards" };
export const KINDS = Object.keys(TITLES);

const RUNNING = ["waiting", "playing"];
const PATIENCE_MS = 10_000;

export async function ownGames() {
  const guests = [await ensureGuest(), ...earlierGuests()];
  return gather(guests.flatMap((guest) => KINDS.map((kind) => gamesOf(guest, kind))));
}

/** Goes back to the earlier name that has a seat in a game, if only such a name has. @param {{kind: string, id: string}} game */
export async function reclaimSeat({ kind, id }) {
  if (earlierGuests().length === 0) return;
  const guests = [await ensureGuest(), ...earlierGuests()];
  const { games } = await gather(guests.map((guest) => gamesOf(guest, kind)));
  const holder = games.find((game) => game.id === id)?.guest;
  if (holder) become(holder);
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

/** @param {Guest} guest @param {string} kind @returns {Promise<Listed[]>} */
async function gamesOf(guest, kind) {
  /** @param {Record<string, string>} [filter] @returns {Promise<{games: Listed[], nextCursor: string | null}>} */
  const page = async (filter) => {
    const query = new URLSearchParams({ mine: "true", limit: "200", ...filter });
    const response = await fetch(`/api/v1/games/${kind}?${query}`, {
      headers: { Authorization: `Bearer ${guest.token}` },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A token from a server that has since been set up afresh.
    if (response.status === 401) return { games: [], nextCursor: null };
    if (!response.ok) throw new Error(`HTTP ${response.status} for the ${kind} games`);
    return response.json();
  };
  const { games, nextCursor: cursor } = await page();
  // A running game may be older than a whole page of ended ones.
  const older = cursor ? await Promise.all(RUNNING.map((status) => page({ status, cursor }))) : [];
  return [...games, ...older.flatMap((rest) => rest.games)].map((game) => ({ ...game, guest }));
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
