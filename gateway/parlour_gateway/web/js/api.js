/**
 * The client for the gateway's HTTP API, authenticated as this browser's player. Every failure is a Refusal.
 */

import { element } from "./dom.js";
import { ensureGuest, lockout, noteRefusedToken } from "./guest.js";
import { backoff, randomKey } from "./retry.js";
import { isRecord, Refusal } from "./wire.js";

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] Sent as JSON.
 * @property {Blob} [raw] Sent unchanged.
 * @property {Record<string, string | string[] | number | boolean | null | undefined>} [query]
 *   Null and undefined values are omitted, and a list repeats its name.
 * @property {boolean} [anonymous] Sends no token, and so makes no guest.
 * @property {string} [token] Sent in place of the player's. A refusal of it is only reported.
 * @property {boolean} [isRationed] The server allows few of these, so a throttled one is not repeated.
 */

const MAX_TRIES = 5;
// Long enough for the slowest request, the analysis of a large board.
const TIMEOUT_MS = 30_000;
const MAX_RETRY_DELAY_MS = 10_000;

/**
 * Sends a request, with retries. Returns the parsed JSON response, or null if it has no body.
 * @param {string} method @param {string} path @param {RequestOptions} [options] @returns {Promise<any>}
 */
export async function api(method, path, options = {}) {
  const { response, content } = await fetchWithRetry(method, path, options);
  if (response.status === 204) return null;
  try {
    return JSON.parse(await content.text());
  } catch {
    throw new Refusal("UNREADABLE", "The server's answer could not be read.");
  }
}

/**
 * Downloads a file, under the filename that the server suggests.
 * @param {string} path @param {RequestOptions} [options]
 */
export async function download(path, options = {}) {
  const { response, content } = await fetchWithRetry("GET", path, options);
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = /; filename\*=UTF-8''([^;]+)/.exec(header)?.[1];
  const suggested = encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/.exec(header)?.[1];
  const href = URL.createObjectURL(content);
  element("a", { href, download: suggested ?? "" }).click();
  // The browser reads the object URL some time after the click, so it cannot be revoked at once.
  setTimeout(() => URL.revokeObjectURL(href), TIMEOUT_MS);
}

/** @param {{kind: string, id: string}} game */
export function gamePath({ kind, id }) {
  return `/api/v1/games/${encodeURIComponent(kind)}/${encodeURIComponent(id)}`;
}

/** @param {string} method @param {string} path @param {RequestOptions} options */
async function fetchWithRetry(method, path, options) {
  const { body, raw, query = {}, isRationed = false } = options;
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
  }
  const headers = new Headers(method === "GET" ? {} : { "Idempotency-Key": randomKey() });
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const request = { method, headers, body: raw ?? (body === undefined ? null : JSON.stringify(body)) };

  for (let tries = 1; ; tries++) {
    const result = await attempt(url, request, options).catch(() => null);
    if (result?.response.ok) return result;
    const refusal = await toRefusal(result);
    const isPlayers = !(options.anonymous || options.token);
    const isTokenRefused = isPlayers && (result?.response.status === 401 || refusal.code === "BANNED");
    if (isTokenRefused && result?.token) noteRefusedToken(result.token, refusal);
    if (isPlayers && lockout()) throw lockout();
    const isTransient = !result || isTokenRefused || [429, 502, 503, 504].includes(result.response.status);
    const isThrottled = isRationed && refusal.code === "RATE_LIMITED";
    if (isThrottled || !isTransient || tries === MAX_TRIES) throw refusal;
    const retryAfterMs = Number(result?.response.headers.get("Retry-After")) * 1000;
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(MAX_RETRY_DELAY_MS, retryAfterMs || backoff(tries))),
    );
  }
}

/**
 * Makes one attempt at a request. It reads the body too, since the connection can break partway through it.
 * @param {URL} url @param {RequestInit & {headers: Headers}} request @param {RequestOptions} options
 */
async function attempt(url, request, options) {
  const token = options.anonymous ? null : (options.token ?? (await ensureGuest()).token);
  if (token) request.headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return { token, response, content: await response.blob() };
}

/** @param {{response: Response, content: Blob} | null} result */
async function toRefusal(result) {
  if (!result) return new Refusal("UNAVAILABLE", "The server is not answering. Please try again.");
  const errorBody = await new Response(result.content).json().catch(() => null);
  if (isRecord(errorBody) && typeof errorBody.error === "string") {
    return new Refusal(String(errorBody.code ?? "REFUSED"), errorBody.error, errorBody);
  }
  return new Refusal("UNREADABLE", `The server answered with HTTP ${result.response.status}.`);
}
