/** HTTP requests to one gateway, retried with an idempotency key so that no change happens twice. */

import { endsToken, ParlourError, unreachable } from "./errors.js";
import { DEFAULT_RETRIES, pause, randomKey, retrying } from "./retries.js";

/** @import { Retries } from "./retries.js" */

/**
 * For a program that keeps its token elsewhere, and can replace it.
 * @typedef {object} TokenSource
 * @property {() => string | Promise<string>} get Called for each attempt and each connection.
 * @property {(token: string, error: ParlourError) => boolean} [refused] Told of `UNAUTHORIZED` or `BANNED`.
 *   Returns whether to try again.
 */

/** @typedef {{signal?: AbortSignal}} ReadOptions */
/** @typedef {ReadOptions & {key?: string}} ChangeOptions `key` replaces the generated idempotency key. */

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] Sent as JSON.
 * @property {Blob} [raw] Sent unchanged.
 * @property {Record<string, string | string[] | number | boolean | null | undefined>} [query]
 *   Null and undefined values are omitted, and a list repeats its name.
 * @property {string | null} [token] Sent in place of the client's. With null, none is.
 * @property {string} [key]
 * @property {AbortSignal} [signal]
 * @property {Partial<Retries>} [retries]
 */

export class Transport {
  /**
   * @param {string | URL} url @param {string | TokenSource | null} token @param {Partial<Retries>} retries
   */
  constructor(url, token, retries) {
    this.url = gatewayUrl(url);
    this.token = token;
    /** @type {Retries} */
    this.retries = { ...DEFAULT_RETRIES, ...retries };
  }

  /**
   * Resolves to the parsed answer, or to null if it has no body.
   * @param {string} method @param {string} path @param {RequestOptions} [options] @returns {Promise<any>}
   */
  async json(method, path, options) {
    const { status, content } = await this.send(method, path, options);
    if (status === 204) return null;
    const answer = await parsed(content);
    if (answer) return answer;
    throw new ParlourError("BAD_ANSWER", "The server's answer could not be read.", { status });
  }

  /**
   * Sends a request, with retries. Every attempt at a change carries the same key.
   * @param {string} method @param {string} path Already percent-encoded. @param {RequestOptions} [options]
   * @returns {Promise<{status: number, headers: Headers, content: Blob}>}
   */
  async send(method, path, options = {}) {
    const { body, raw, query = {}, token: source = this.token, signal } = options;
    // Anything else could change the host, and the token is for this one alone.
    if (!path.startsWith("/")) throw new TypeError("A route's path begins with a slash.");
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query)) {
      for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
    }
    const key = method === "GET" ? undefined : (options.key ?? randomKey());
    const headers = new Headers(key === undefined ? {} : { "Idempotency-Key": key });
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const request = { method, headers, body: raw ?? (body === undefined ? null : JSON.stringify(body)) };
    const retries = { ...this.retries, ...options.retries };

    let hasNewToken = false;
    const attempt = async () => {
      hasNewToken = false;
      const token = await tokenOf(source);
      if (token) headers.set("Authorization", `Bearer ${token}`);
      const { response, content } = await this.#fetch(url, request, retries.timeoutMs, signal);
      if (response.ok) return { status: response.status, headers: response.headers, content };
      const refusal = await refusalOf(response, content);
      hasNewToken = reportRefusal(source, token, refusal);
      throw refusal;
    };
    return retrying(retries, attempt, {
      key,
      wait: (ms) => pause(ms, signal),
      mayPass: (error) => error.mayPass || hasNewToken,
    });
  }

  /**
   * One attempt. It reads the body too, since the connection can break partway through it.
   * @param {URL} url @param {RequestInit} request @param {number} timeoutMs @param {AbortSignal} [cancel]
   */
  async #fetch(url, request, timeoutMs, cancel) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(new Error("it took too long")), timeoutMs);
    const signal = cancel ? AbortSignal.any([cancel, late.signal]) : late.signal;
    try {
      // A gateway never redirects.
      const response = await fetch(url, { ...request, signal, redirect: "manual" });
      return { response, content: await response.blob() };
    } catch (/** @type {any} */ error) {
      cancel?.throwIfAborted();
      throw unreachable(this.url, error.cause?.message || error.message, error);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** @param {string | TokenSource | null} source */
export async function tokenOf(source) {
  const token = typeof source === "string" ? source : await source?.get();
  // The error of `Headers` would quote the token.
  if (token && /[^ -~]/.test(token)) throw new TypeError("The token holds a character that no token has.");
  return token;
}

/**
 * Tells a source if its token was refused. Returns whether it asks for another attempt.
 * @param {string | TokenSource | null} source @param {string | undefined} token @param {ParlourError} error
 */
export function reportRefusal(source, token, error) {
  return Boolean(token && endsToken(error) && typeof source === "object" && source?.refused?.(token, error));
}

/**
 * A path under `prefix`, with each part encoded.
 * @param {string} prefix @param {(string | number)[]} parts
 */
export function route(prefix, ...parts) {
  // However they are encoded, a URL reads these as steps along the path.
  const step = parts.find((part) => /^\.{0,2}$/.test(String(part)));
  if (step !== undefined)
    throw new ParlourError("VALIDATION_ERROR", `"${step}" is neither a name nor an id.`);
  return [prefix, ...parts.map(encodeURIComponent)].join("/");
}

/** @param {Blob} content */
const parsed = (content) => new Response(content).json().catch(() => null);

/** @param {Response} response @param {Blob} content */
async function refusalOf({ status, headers }, content) {
  const body = await parsed(content);
  const details = { status, retryAfterMs: Number(headers.get("Retry-After")) * 1000 || undefined };
  return typeof body?.error === "string" && typeof body.code === "string"
    ? new ParlourError(body.code, body.error, details)
    : new ParlourError("BAD_ANSWER", `The server answered with HTTP ${status}.`, details);
}

/** @param {string | URL} given */
function gatewayUrl(given) {
  if (!/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/i.test(String(given))) {
    throw new TypeError("A gateway's URL is http:// or https://, a host, and perhaps a port and a path.");
  }
  return new URL(given).href.replace(/\/+$/, "");
}
