/** Tells those at a table when someone leaves it. */

import { bidiIsolate } from "../dom.js";
import { toast } from "../toast.js";

/** @import { GameEvent, Snapshot } from "../wire.js" */

/** @type {Record<string, (name: string) => string>} */
const SENTENCES = {
  SeatFreed: (name) => `${name} left the table.`,
  SeatGivenUp: (name) => `${name} left the game. A bot plays on in that seat.`,
  PlayerKickedFromLobby: (name) => `The host removed ${name}.`,
  SeatHoldEnded: (name) => `${name} is not joining the rematch.`,
};

/** Returns the function to call with each update. */
export function announceDepartures() {
  /** The last snapshot, which still names whoever has left. @type {Snapshot<unknown> | null} */
  let before = null;

  return (/** @type {Snapshot<unknown>} */ snapshot, /** @type {GameEvent[]} */ events) => {
    const people = before?.seats.filter(({ seat, bot }) => !bot && seat !== before?.seat) ?? [];
    // A hold also ends when its player sits down.
    const held = events.some(({ type }) => type === "PlayerJoined") ? [] : (before?.lobby?.held ?? []);
    const invited = held.filter(({ seat }) => seat !== before?.lobby?.yourSeat);
    for (const { type, data } of events) {
      const person = (type === "SeatHoldEnded" ? invited : people).find(({ seat }) => seat === data.seat);
      const sentence = person && SENTENCES[type]?.(bidiIsolate(person.name));
      if (sentence) toast(sentence);
    }
    before = snapshot;
  };
}
