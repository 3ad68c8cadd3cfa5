/** A game's latest lines of chat, complete and in order across reconnects. */

import { eventsAfter } from "../api.js";
import { followOccupants } from "./occupants.js";

/** @import { GameEvent } from "../wire.js" */
/** @import { Occupant } from "./occupants.js" */
/** @typedef {ReturnType<typeof createChatLog>} ChatLog */

/**
 * @typedef {object} Line
 * @property {number} version
 * @property {number} seat
 * @property {string} name The speaker's at the time.
 * @property {Occupant} speaker
 * @property {string} text
 * @property {string | null} gone What to say in its place, if it has been removed or erased.
 */

const MAX_LINES = 200;
const ERASED = "[erased]";
const REMOVED = "A moderator removed a message.";

/** Why a `ChatSaid` has no words to show, or null. @param {Record<string, any>} data */
export function whyGone({ removed, name, text }) {
  if (removed) return REMOVED;
  return name === ERASED && text === ERASED ? "A message was erased with its player." : null;
}

/** @param {{kind: string, id: string}} game */
export function createChatLog(game) {
  /** @type {Line[]} */
  const lines = [];
  const occupants = followOccupants();
  let lastVersion = 0;
  /** The version of the last event that changed the lines. */
  let revision = 0;

  /**
   * Reads up to a version. A subscription delivers no past events, so any gap is fetched from the event log.
   * Resolves to the lines that are news, and so to none the first time.
   * @param {number} version @param {GameEvent[]} events
   */
  async function catchUp(version, events) {
    const known = lastVersion;
    if (version <= known) return [];
    const isContiguous = (events[0]?.version ?? Infinity) <= known + 1;
    for (const event of isContiguous ? events : await eventsAfter(game, known)) {
      if (event.version > known) read(event);
    }
    lines.splice(0, lines.length - MAX_LINES);
    return known === 0 ? [] : lines.filter((line) => line.version > known);
  }

  /** @param {GameEvent} event */
  function read(event) {
    const { type, version, data } = event;
    lastVersion = version;
    occupants.apply(event);
    if (type === "ChatSaid" || type === "ChatRemovedByModerator") revision = version;
    if (type === "ChatSaid") {
      const { seat, name, text } = data;
      const speaker = occupants.at(seat) ?? { name, names: [name] };
      lines.push({ version, seat, name, speaker, text, gone: whyGone(data) });
    } else if (type === "ChatRemovedByModerator") {
      const index = lines.findIndex((line) => line.version === data.line);
      const line = lines[index];
      if (line) lines[index] = { ...line, text: "", gone: REMOVED };
    }
  }
  return { lines, catchUp, occupantAt: occupants.at, revision: () => revision };
}
