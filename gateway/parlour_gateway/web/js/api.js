/**
 * The gateway's HTTP API, as this browser's player. Every failure is a ParlourError that they may be shown.
 */

import { Client } from "/static/client/index.js";
import { element } from "./dom.js";
import { forPlayer, tokenSource } from "./guest.js";

/** @import { RequestOptions } from "/static/client/index.js" */
/** @import { GameEvent } from "./wire.js" */

/** For a request of which the server allows few, so that a throttled one is not repeated. */
export const RATIONED = { whenRateLimited: false };
const OBJECT_URL_MS = 30_000;

const client = new Client(location.origin, {
  token: tokenSource,
  retries: { attempts: 5, firstPauseMs: 500, longestPauseMs: 10_000 },
});

/**
 * Resolves to the parsed answer, or to null if it has no body. With `token: null` it makes no guest.
 * @param {string} method @param {string} path @param {RequestOptions} [options]
 */
export const api = (method, path, options) => client.request(method, path, options).catch(forPlayer);

/**
 * Downloads a file, under the filename that the server suggests.
 * @param {string} path @param {RequestOptions} [options]
 */
export async function download(path, options) {
  const { name = "", content } = await client.file(path, options).catch(forPlayer);
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  // The browser reads the object URL some time after the click, so it cannot be revoked at once.
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_MS);
}

/**
 * Fetches every event after a version.
 * @param {{kind: string, id: string}} game @returns {Promise<GameEvent[]>}
 */
export const eventsAfter = ({ kind, id }, after = 0) =>
  client.games.events(kind, id, { after }).catch(forPlayer);

/** @param {{kind: string, id: string}} game */
export function gamePath({ kind, id }) {
  return `/api/v1/games/${encodeURIComponent(kind)}/${encodeURIComponent(id)}`;
}
