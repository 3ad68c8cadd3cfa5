/**
 * The client for the gateway's HTTP API, authenticated as this browser's guest. Every failure is a Refusal.
 */

import { element } from "./dom.js";
import { ensureGuest, forgetGuest } from "./guest.js";
import { backoff, randomKey } from "./retry.js";
import { isRecord, Refusal } from "./wire.js";

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] Sent as JSON.
 * @property {Blob} [raw] Sent unchanged.
 * @property {Record<string, string | string[] | number | boolean | null | undefined>} [query]
 *   Null and undefined values are omitted, and a list repeats its name.
 * @property {boolean} [anonymous] Sends no token, and so makes no guest.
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

/** Downloads a file, under the filename that the server suggests. @param {string} path */
export async function download(path) {
  const { response, content } = await fetchWithRetry("GET", path, {});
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
async function fetchWithRetry(method, path, { body, raw, query = {}, anonymous = false }) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
  }
  const headers = new Headers(method === "GET" ? {} : { "Idempotency-Key": randomKey() });
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const request = { method, headers, body: raw ?? (body === undefined ? null : JSON.stringify(body)) };

  for (let tries = 1; ; tries++) {
    const result = await attempt(url, request, anonymous).catch(() => null);
    if (result?.response.ok) return result;
    const isTransient = !result || [401, 429, 502, 503, 504].includes(result.response.status);
    if (!isTransient || tries === MAX_TRIES) throw await toRefusal(result);
    const retryAfterMs = Number(result?.response.headers.get("Retry-After")) * 1000;
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(MAX_RETRY_DELAY_MS, retryAfterMs || backoff(tries))),
    );
  }
}

/**
 * Makes one attempt at a request. It reads the body too, since the connection can break partway through it.
 * @param {URL} url @param {RequestInit & {headers: Headers}} request @param {boolean} anonymous
 */
async function attempt(url, request, anonymous) {
  const token = anonymous ? null : (await ensureGuest()).token;
  if (token) request.headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (token && response.status === 401) forgetGuest(token);
  return { response, content: await response.blob() };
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
