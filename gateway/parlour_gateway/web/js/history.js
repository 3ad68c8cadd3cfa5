/** Reading a game's past events. */

import { api, gamePath } from "./api.js";

/** @import { GameEvent } from "./wire.js" */

/**
 * Fetches every event after a version, following pagination to the end.
 * @param {{kind: string, id: string}} game
 */
export async function eventsAfter(game, after = 0) {
  /** @type {GameEvent[]} */
  let events = [];
  for (let more = true; more; ) {
    const query = { after: events.at(-1)?.version ?? after };
    const page = await api("GET", `${gamePath(game)}/events`, { query });
    events = events.concat(page.events);
    more = page.more;
  }
  return events;
}

/**
 * The options that a game was created with. Snapshots have them only in the lobby.
 * @param {{kind: string, id: string}} game @returns {Promise<Record<string, any>>}
 */
export async function optionsOf(game) {
  const { events } = await api("GET", `${gamePath(game)}/events`, { query: { limit: 1 } });
  return events[0].data.options;
}
