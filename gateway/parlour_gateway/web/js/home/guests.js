/**
 * Every guest that this browser has been. A name is part of a token, so a new name is a new player;
 * the old tokens are kept, since they are the only way back to their games and boards.
 */

import { guestNews, renameGuest, storedGuest } from "../guest.js";
import { recall, remember } from "../storage.js";

/** @import { Guest } from "../guest.js" */

/** @returns {Guest[]} */
export function earlierGuests() {
  const kept = recall("earlierGuests");
  const token = storedGuest()?.token;
  return Array.isArray(kept)
    ? kept.filter((guest) => typeof guest?.token === "string" && guest.token !== token)
    : [];
}

/** Before the change, so that a page closed in the middle of it loses nothing. */
function keepCurrent() {
  const current = storedGuest();
  if (current) remember("earlierGuests", [current, ...earlierGuests()]);
  // The next guest could not open it.
  remember("minesweeper.game", null);
}

/** @param {Guest} guest */
export function become(guest) {
  if (guest.token === storedGuest()?.token) return;
  keepCurrent();
  remember("guest", guest);
  guestNews.dispatchEvent(new Event("change"));
}

/** An earlier name brings back its guest. @param {string} name */
export async function takeName(name) {
  if (name === storedGuest()?.name) return;
  const earlier = earlierGuests().find((guest) => guest.name === name);
  if (earlier) return become(earlier);
  keepCurrent();
  await renameGuest(name);
}
