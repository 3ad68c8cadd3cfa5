/** The gateway's HTTP API, called as this browser's guest. Every failure is a Refusal. */

import { element } from "./dom.js";
import { ensureGuest, forgetGuest } from "./guest.js";
import { backoff, newKey } from "./retry.js";
import { isRecord, Refusal } from "./wire.js";

/**
 * @typedef {object} Sending
 * @property {unknown} [body] Sent as JSON.
 * @property {Blob} [raw] Sent as it is.
 * @property {Record<string, string | number | boolean | null | undefined>} [query] Absent values are left out.
 */

const TRIES = 5;
// Analysing a large board is the slowest thing that a page asks for.
const PATIENCE_MS = 30_000;
const LONGEST_WAIT_MS = 10_000;

/**
 * The parsed answer, or null if it has no body.
 * @param {string} method @param {string} path @param {Sending} [sending] @returns {Promise<any>}
 */
export async function api(method, path, sending = {}) {
  const { response, content } = await exchange(method, path, sending);
  if (response.status === 204) return null;
  try {
    return JSON.parse(await content.text());
  } catch {
    throw new Refusal("UNREADABLE", "The server's answer could not be read.");
  }
}

/** Saves what the path gives, under the name that the server suggests. @param {string} path */
export async function download(path) {
  const { response, content } = await exchange("GET", path, {});
  const suggested = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(content);
  element("a", { href, download: suggested ?? "" }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** @param {{kind: string, id: string}} game */
export function gamePath({ kind, id }) {
  return `/api/v1/games/${encodeURIComponent(kind)}/${encodeURIComponent(id)}`;
}

/** @param {string} method @param {string} path @param {Sending} sending */
async function exchange(method, path, { body, raw, query = {} }) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(method === "GET" ? {} : { "Idempotency-Key": newKey() });
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const request = { method, headers, body: raw ?? (body === undefined ? null : JSON.stringify(body)) };

  for (let tries = 1; ; tries++) {
    const answer = await attempt(url, request).catch(() => null);
    if (answer?.response.ok) return answer;
    const isPassing = !answer || [401, 429, 502, 503, 504].includes(answer.response.status);
    if (!isPassing || tries === TRIES) throw await refusalIn(answer);
    const askedMs = Number(answer?.response.headers.get("Retry-After")) * 1000;
    await new Promise((wake) => setTimeout(wake, Math.min(LONGEST_WAIT_MS, askedMs || backoff(tries))));
  }
}

/** Reads the body too, since a connection can break in the middle of it. @param {URL} url @param {RequestInit & {headers: Headers}} request */
async function attempt(url, request) {
  const { token } = await ensureGuest();
  request.headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 401) forgetGuest(token);
  return { response, content: await response.blob() };
}

/** @param {{response: Response, content: Blob} | null} answer */
async function refusalIn(answer) {
  if (!answer) return new Refusal("UNAVAILABLE", "The server is not answering. Please try again.");
  const said = await new Response(answer.content).json().catch(() => null);
  if (isRecord(said) && typeof said.error === "string") {
    return new Refusal(String(said.code ?? "REFUSED"), said.error, said);
  }
  return new Refusal("UNREADABLE", `The server answered with HTTP ${answer.response.status}.`);
}
