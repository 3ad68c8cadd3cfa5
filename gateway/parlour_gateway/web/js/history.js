/** Reading a game's past events. */

import { api, gamePath } from "./api.js";

/** @import { GameEvent } from "./wire.js" */

/** Every event since a version, however many pages that takes. @param {{kind: string, id: string}} game */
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
