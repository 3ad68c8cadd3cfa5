/** Words for the events that every game has. */

import { isolated } from "../../dom.js";

/**
 * Each gives one sentence for an event's data. An event with no phrase, or a null one, goes untold.
 * @typedef {(seat: number) => string} Who
 * @typedef {Record<string, (data: Record<string, any>, who: Who) => Node | string | null>} Phrases
 */

/** @type {Phrases} */
export const tablePhrases = {
  PlayerJoined: ({ seat }, who) => `${who(seat)} sits down.`,
  BotAdded: ({ seat }, who) => `${who(seat)} sits down.`,
  PlayerReadied: ({ seat }, who) => `${who(seat)} is ready.`,
  GameStarted: () => "Play begins.",
  SeatFreed: ({ seat }, who) => `${who(seat)} leaves.`,
  SeatGivenUp: ({ seat }, who) => `${who(seat)} leaves, and a bot takes the seat.`,
  PlayerConnected: ({ seat, returned }, who) => (returned ? `${who(seat)} is back.` : null),
  PlayerDropped: ({ seat, gone }, who) => (gone ? `${who(seat)} is away.` : null),
  BotSteppedIn: ({ seat }, who) => `${who(seat)} runs out of time, and a bot stands in.`,
  PlayerResumed: ({ seat }, who) => `${who(seat)} takes the seat back.`,
  ChatSaid: ({ name, text }) => `${isolated(name)} says “${isolated(text)}”`,
  GameAbandoned: () => "The game is abandoned.",
  RematchOpened: ({ seat }, who) => `${who(seat)} asks for a rematch.`,
  GameWon: ({ winners }, who) =>
    `${new Intl.ListFormat("en").format(winners.map(who))} ${winners.length === 1 ? "wins" : "win"}.`,
};
