/** Polls the player's unfinished games, and counts in the tab's title those in which it is their turn. */

import { api } from "./api.js";
import { storedGuest } from "./guest.js";

/** @import { ListedGame } from "./home/listings.js" */
/** @import { GameSocket } from "./socket.js" */
/** @typedef {{games: ListedGame[], missing?: string[]}} Unfinished */

const IDLE_POLL_MS = 30_000;
const ACTIVE_POLL_MS = 10_000;

/** Fires "change" when a poll finds that the unfinished games have changed. */
export const turnEvents = new EventTarget();

/** @type {Promise<Unfinished> | null} */
let loading = null;
/** @type {Unfinished | null} */
let latest = null;
/** @type {GameSocket<any> | undefined} */
let socket;
let isStarted = false;
let polledAt = Number.NEGATIVE_INFINITY;
let timer = 0;
/** What this module has put before the page's own title, and the whole title as it left it. */
let shown = { prefix: "", title: "" };

/**
 * Fetches the player's unfinished games, and updates the title. Rejects with a ParlourError.
 * @returns {Promise<Unfinished>}
 */
export async function unfinishedGames() {
  if (!storedGuest()) return { games: [] };
  loading ??= api("GET", "/api/v1/me/games").finally(() => {
    loading = null;
  });
  latest = await loading;
  drawTitle();
  return latest;
}

/**
 * Starts polling, which goes on in a hidden tab. A second call only adds the socket.
 * @template View @param {GameSocket<View>} [pageSocket] Its traffic may mean a new turn, so it polls sooner.
 */
export function watchTurns(pageSocket) {
  socket ??= pageSocket;
  pageSocket?.addEventListener("change", () => pollIn(polledAt + ACTIVE_POLL_MS - performance.now()));
  if (isStarted) return;
  isStarted = true;
  // Pages set their titles freely, and the count is put back afterwards.
  new MutationObserver(drawTitle).observe(document.head, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", () => pollIn(0));
  pollIn(0);
}

/** @param {number} ms */
function pollIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(poll, Math.max(0, ms));
}

async function poll() {
  pollIn(IDLE_POLL_MS);
  // A socket that is not online means that the server is away, or has yet to accept the token.
  if (socket && socket.state !== "online") return;
  polledAt = performance.now();
  const before = latest;
  await unfinishedGames().catch((cause) => console.warn("Could not look for turns:", String(cause)));
  if (before && JSON.stringify(before) !== JSON.stringify(latest))
    turnEvents.dispatchEvent(new Event("change"));
}

function drawTitle() {
  const count = latest?.games.filter(({ yourTurn }) => yourTurn).length;
  const prefix = count ? `(${count}) ` : "";
  const own = document.title === shown.title ? shown.title.slice(shown.prefix.length) : document.title;
  if (document.title !== prefix + own) document.title = prefix + own;
  shown = { prefix, title: document.title };
}
