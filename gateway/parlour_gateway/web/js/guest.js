/** This browser's guest identity, shared by all its tabs. */

import { recall, remember } from "./storage.js";
import { isRecord } from "./wire.js";

/** @typedef {{name: string, token: string}} Guest */

const PATIENCE_MS = 10_000;

/** @param {unknown} value @returns {value is Guest} */
function isGuest(value) {
  return isRecord(value) && typeof value.name === "string" && typeof value.token === "string";
}

export function storedGuest() {
  const guest = recall("guest");
  return isGuest(guest) ? guest : null;
}

/** The stored guest, or else a new one. Rejects when the gateway gives none. */
export async function ensureGuest() {
  const stored = storedGuest();
  if (stored) return stored;
  const response = await fetch("/api/v1/guests", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: "{}",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const issued = await response.json();
  if (!isGuest(issued)) throw new Error(`No guest in the gateway's answer (HTTP ${response.status})`);
  // Another tab may have been quicker, and may already own a game.
  const guest = storedGuest() ?? issued;
  remember("guest", guest);
  return guest;
}

/** Drops a refused token, unless another tab has already replaced it. @param {string} token */
export function forgetGuest(token) {
  if (storedGuest()?.token === token) remember("guest", null);
}
