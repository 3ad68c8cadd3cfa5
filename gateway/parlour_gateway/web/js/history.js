/** What only a game's first events tell. */

import { api, gamePath } from "./api.js";

/** @import { GameEvent } from "./wire.js" */

// A game is created, up to 200 players sit down, and then it is marked as arranged.
const MOST_OPENING_EVENTS = 202;

/**
 * The options that a game was created with. Snapshots have them only in the lobby.
 * @param {{kind: string, id: string}} game @returns {Promise<Record<string, any>>}
 */
export async function optionsOf(game) {
  const { events } = await api("GET", `${gamePath(game)}/events`, { query: { limit: 1 } });
  return events[0].data.options;
}

/**
 * Whether a backend chose the game's players, so that nobody else can join. Only its first command's events tell.
 * @param {{kind: string, id: string}} game @returns {Promise<boolean>}
 */
export async function isArranged(game) {
  const { events } = await api("GET", `${gamePath(game)}/events`, { query: { limit: MOST_OPENING_EVENTS } });
  return events.some((/** @type {GameEvent} */ { type }) => type === "GameArrangedByBackend");
}
