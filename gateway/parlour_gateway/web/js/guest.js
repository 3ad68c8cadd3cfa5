/** The player that this browser is, in all its tabs: a guest, or an account's session. */

import { Client, ParlourError } from "/static/client/index.js";
import { clearStored, loadStored, saveStored } from "./storage.js";
import { isRecord } from "./wire.js";

/** @typedef {{playerId: string, name: string, token: string, username?: string}} Guest An account has a username. */

const TIMEOUT_MS = 10_000;
const MAX_CHANGE_MS = 30_000;
// What is stored for the browser, and not for its player.
const OUTLASTS_PLAYER = ["guest", "changingUntil", "theme", "clockSkewMs", "muted"];

/**
 * Fires "change" when this tab has a new player or name, "dropped" when it gives up a guest that the server
 * refused, and "lockout" when `lockout()` gains a reason.
 */
export const guestEvents = new EventTarget();

/** @type {Promise<Guest> | null} */
let pendingGuest = null;
/** @type {{token: string, refusal: ParlourError} | null} */
let locked = null;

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

/** Why the stored token can do nothing more: its session has ended, or its player is banned. */
export function lockout() {
  return locked && locked.token === storedGuest()?.token ? locked.refusal : null;
}

/** Returns the stored player, or requests a new guest. Rejects in a lockout, or if the gateway issues none. */
export async function ensureGuest() {
  if (lockout()) throw lockout();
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
 * Takes note that the server refused a token, unless another tab has replaced it or is about to. A guest has no
 * way back in, so its token is dropped. An account's is kept until its owner says what to do.
 * @param {string} token @param {ParlourError} refusal UNAUTHORIZED or BANNED.
 */
function noteRefusedToken(token, refusal) {
  const stored = storedGuest();
  const isBan = refusal.code === "BANNED";
  if (stored?.token !== token || lockout()) return;
  if (!isBan && Number(loadStored("changingUntil")) > Date.now()) return;
  if (isBan || stored.username) {
    locked = { token, refusal };
    guestEvents.dispatchEvent(new Event("lockout"));
  } else {
    forgetPlayer();
    guestEvents.dispatchEvent(new Event("dropped"));
  }
}

/**
 * Runs a request that ends the stored token. Other tabs may hear of that before this one has stored what
 * follows, so they are told to wait.
 * @template Result @param {() => Promise<Result>} change
 */
export async function whileTokenChanges(change) {
  saveStored("changingUntil", Date.now() + MAX_CHANGE_MS);
  try {
    return await change();
  } finally {
    saveStored("changingUntil", null);
  }
}

/** Stores a player. A new name or token for the same account keeps its username. @param {Guest} issued */
export function saveGuest({ playerId, name, token, username }) {
  const before = storedGuest();
  const isSame = before?.playerId === playerId;
  if (before && !isSame) clearStored(OUTLASTS_PLAYER);
  const guest = { playerId, name, token, username: username ?? (isSame ? before.username : undefined) };
  saveStored("guest", guest);
  guestEvents.dispatchEvent(new Event("change"));
  return guest;
}

/** Forgets the player, and what pages have stored for them. */
export function forgetPlayer() {
  clearStored(OUTLASTS_PLAYER);
  saveStored("guest", null);
  guestEvents.dispatchEvent(new Event("change"));
}

/** Gives the client this browser's token. A guest that is refused is replaced, so its request goes on. */
export const tokenSource = {
  get: async () => (await ensureGuest()).token,
  /** @param {string} token @param {ParlourError} refusal */
  refused(token, refusal) {
    noteRefusedToken(token, refusal);
    return !lockout();
  },
};

/** Throws a failure again, in words for the player. @param {unknown} error @returns {never} */
export function forPlayer(error) {
  if (error instanceof ParlourError && error.code === "UNREACHABLE") {
    error.message = "The server is not answering. Please try again.";
  }
  throw error;
}

/** One attempt, since whatever needs the guest is retried as a whole. */
function requestGuest() {
  const retries = { attempts: 1, timeoutMs: TIMEOUT_MS };
  return new Client(location.origin, { retries }).guest().catch(forPlayer);
}
