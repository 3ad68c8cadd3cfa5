/** Phrases for the events that every game has. */

import { bidiIsolate } from "../dom.js";
import { whyGone } from "../table/chat-log.js";
import { describe, listOf } from "../words.js";

/**
 * A phrase turns an event's data into one sentence. An event is not shown if it has no phrase, or its phrase
 * returns null.
 * @typedef {(seat: number) => string} SeatNamer
 * @typedef {Record<string, (data: Record<string, any>, nameOf: SeatNamer) => Node | string | null>} Phrases
 */

/** @type {Phrases} */
export const tablePhrases = {
  GameCreated: () => null,
  SeedRenewed: () => null,
  PlayerJoined: ({ seat }, nameOf) => `${nameOf(seat)} sits down.`,
  BotAdded: ({ seat }, nameOf) => `${nameOf(seat)} sits down.`,
  PlayerReadied: ({ seat }, nameOf) => `${nameOf(seat)} is ready.`,
  GameStarted: () => "Play begins.",
  SeatFreed: ({ seat }, nameOf) => `${nameOf(seat)} leaves.`,
  SeatHeldForRematch: ({ name }) => `A seat is held for ${bidiIsolate(name)}.`,
  SeatHoldEnded: ({ seat }) => `Seat ${seat + 1} is no longer held.`,
  PlayerKickedFromLobby: ({ seat }, nameOf) => `The host removes ${nameOf(seat)}.`,
  PlayerChangedSeat: ({ seat, to }, nameOf) => `${nameOf(seat)} moves to seat ${to + 1}.`,
  SeatRenamed: ({ seat, name }, nameOf) => `${nameOf(seat)} is now called ${bidiIsolate(name)}.`,
  SeatGivenUp: ({ seat }, nameOf) => `${nameOf(seat)} leaves, and a bot takes the seat.`,
  PlayerConnected: ({ seat, returned }, nameOf) => (returned ? `${nameOf(seat)} is back.` : null),
  PlayerDropped: ({ seat, gone }, nameOf) => (gone ? `${nameOf(seat)} is away.` : null),
  BotSteppedIn: ({ seat }, nameOf) => `${nameOf(seat)} runs out of time, and a bot stands in.`,
  PlayerResumed: ({ seat }, nameOf) => `${nameOf(seat)} takes the seat back.`,
  ChatSaid: (data) => whyGone(data) ?? `${bidiIsolate(data.name)} says “${bidiIsolate(data.text)}”`,
  ChatRemovedByModerator: () => null,
  GameArrangedByBackend: () => "The seats were arranged in advance.",
  GameEndedByModerator: () => "A moderator ends the game.",
  GameAbandoned: () => "The game is abandoned.",
  RematchOpened: ({ seat }, nameOf) => `${nameOf(seat)} asks for a rematch.`,
};

const MAX_LENGTH = 160;

/**
 * The phrase for any event of a game that has none of its own: the event's type and data, in words.
 * @param {string} type @returns {Phrases[string]}
 */
export const plainPhrase =
  (type) =>
  ({ seat, ...rest }, nameOf) => {
    const hasSeat = Number.isInteger(seat);
    const text = describe(type, hasSeat || seat === undefined ? rest : { seat, ...rest });
    const sentence = bidiIsolate(text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text);
    return hasSeat ? `${nameOf(seat)}: ${sentence}.` : `${sentence}.`;
  };

/** A phrase for a game's own event that has `winners`. @type {Phrases[string]} */
export const winnersPhrase = ({ winners }, nameOf) =>
  `${listOf(winners.map(nameOf))} ${winners.length === 1 ? "wins" : "win"}.`;
