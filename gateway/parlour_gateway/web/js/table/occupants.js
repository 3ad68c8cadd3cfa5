/** Follows who sits where through a game's events. Events name seats, and seats change hands and names. */

/** @import { GameEvent } from "../wire.js" */
/** @typedef {{name: string, names: string[]}} Occupant One person or bot, with each name that they have had. */

const VACATING = new Set(["SeatFreed", "PlayerKickedFromLobby", "PlayerChangedSeat"]);

export function followOccupants() {
  /** @type {(Occupant | undefined)[]} */
  let seats = [];

  /** Takes the next event. @param {GameEvent} event */
  function apply({ type, data }) {
    const seated = seats[data.seat];
    const arrive = (/** @type {string} */ name) => {
      seats[data.seat] = { name, names: [name] };
    };
    if (type === "PlayerJoined" || type === "BotAdded") arrive(data.name);
    if (type === "SeatGivenUp") arrive(`Bot ${data.seat + 1}`);
    if (type === "PlayerChangedSeat") seats[data.to] = seated;
    if (VACATING.has(type)) seats[data.seat] = undefined;
    if (type === "SeatRenamed" && seated) {
      seated.name = data.name;
      seated.names.push(data.name);
    }
    // Seats are renumbered without gaps when play begins.
    if (type === "GameStarted") seats = seats.filter(Boolean);
  }
  return { apply, at: (/** @type {number} */ seat) => seats[seat] };
}
