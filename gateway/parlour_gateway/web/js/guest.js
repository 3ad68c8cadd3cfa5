/** This browser's guest identity, shared by all its tabs. */

import { loadStored, saveStored } from "./storage.js";
import { isRecord, Refusal } from "./wire.js";

/** @typedef {{playerId: string, name: string, token: string}} Guest */

const TIMEOUT_MS = 10_000;

/** Fires "change" when this tab has a new guest, or a new name. */
export const guestEvents = new EventTarget();

/** @type {Promise<Guest> | null} */
let pendingGuest = null;

/** @param {unknown} value @returns {value is Guest} */
function isGuest(value) {
  return isRecord(value) && ["playerId", "name", "token"].every((field) => typeof value[field] === "string");
}

export function storedGuest() {
  const guest = loadStored("guest");
  return isGuest(guest) ? guest : null;
}

export function playerId() {
  return storedGuest()?.playerId ?? null;
}

/** Returns the stored guest, or requests a new one. Rejects if the gateway issues none. */
export async function ensureGuest() {
  const stored = storedGuest();
  if (stored) return stored;
  pendingGuest ??= requestGuest()
    // Prefer a guest that another tab stored in the meantime, since it may already own a game.
    .then((issued) => saveGuest(storedGuest() ?? issued))
    .finally(() => {
      pendingGuest = null;
    });
  return pendingGuest;
}

/**
 * Deletes a token that the server rejected, unless another tab has already replaced it.
 * @param {string} token
 */
export function forgetGuest(token) {
  if (storedGuest()?.token === token) saveStored("guest", null);
}

/** @param {Guest} guest */
export function saveGuest(guest) {
  saveStored("guest", guest);
  guestEvents.dispatchEvent(new Event("change"));
  return guest;
}

async function requestGuest() {
  const response = await fetch("/api/v1/guests", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: "{}",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  const issued = await response?.json().catch(() => null);
  if (isGuest(issued)) return issued;
  if (typeof issued?.error === "string") throw new Refusal(issued.code, issued.error);
  throw new Refusal("UNAVAILABLE", "The server is not answering. Please try again.");
}
