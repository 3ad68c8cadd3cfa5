/** This browser's guest identity, shared by all its tabs. */

import { recall, remember } from "./storage.js";
import { isRecord, Refusal } from "./wire.js";

/** @typedef {{playerId: string, name: string, token: string}} Guest */

const PATIENCE_MS = 10_000;

/** Fires "change" when this tab has become another guest. */
export const guestNews = new EventTarget();

/** @type {Promise<Guest> | null} */
let arriving = null;

/** @param {unknown} value @returns {value is Guest} */
function isGuest(value) {
  return isRecord(value) && ["playerId", "name", "token"].every((field) => typeof value[field] === "string");
}

export function storedGuest() {
  const guest = recall("guest");
  return isGuest(guest) ? guest : null;
}

export function playerId() {
  return storedGuest()?.playerId ?? null;
}

/** The stored guest, or else a new one. Rejects when the gateway gives none. */
export async function ensureGuest() {
  const stored = storedGuest();
  if (stored) return stored;
  arriving ??= issue({})
    // Another tab may have been quicker, and may already own a game.
    .then((issued) => keep(storedGuest() ?? issued))
    .finally(() => {
      arriving = null;
    });
  return arriving;
}

/** A name is part of the token, so a new name is a new player, without the old one's games. @param {string} name */
export async function renameGuest(name) {
  const stored = storedGuest();
  return stored?.name === name ? stored : keep(await issue({ name }));
}

/** Drops a refused token, unless another tab has already replaced it. @param {string} token */
export function forgetGuest(token) {
  if (storedGuest()?.token === token) remember("guest", null);
}

/** @param {Guest} guest */
function keep(guest) {
  remember("guest", guest);
  guestNews.dispatchEvent(new Event("change"));
  return guest;
}

/** @param {{name?: string}} wish */
async function issue(wish) {
  const response = await fetch("/api/v1/guests", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(wish),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  const issued = await response?.json().catch(() => null);
  if (isGuest(issued)) return issued;
  if (typeof issued?.error === "string") throw new Refusal(issued.code, issued.error);
  throw new Refusal("UNAVAILABLE", "The server is not answering. Please try again.");
}
