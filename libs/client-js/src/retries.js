/** When, and how often, to try again, and the idempotency keys that make it safe. */

import { ParlourError } from "./errors.js";

/**
 * Exponential backoff: the pause doubles each time, unless the server says how long to wait.
 * @typedef {object} Retries
 * @property {number} attempts May be `Infinity`.
 * @property {number} firstPauseMs
 * @property {number} longestPauseMs
 * @property {number} timeoutMs How long one attempt may take.
 * @property {boolean} whenRateLimited Whether to wait out `RATE_LIMITED`.
 */

/** @type {Retries} */
export const DEFAULT_RETRIES = {
  attempts: 8,
  firstPauseMs: 200,
  // Longer than the gateway's default rate window, so that one pause outlasts it.
  longestPauseMs: 15_000,
  timeoutMs: 30_000,
  whenRateLimited: true,
};

/** A new idempotency key. It is not from `crypto.randomUUID`, which a plain-HTTP page lacks. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The pause after this many failures. @param {Retries} retries @param {number} failures */
export function backoff({ firstPauseMs, longestPauseMs }, failures) {
  const doubled = firstPauseMs * 2 ** Math.min(failures - 1, 64);
  // Jitter keeps the callers that one outage hit from all coming back at once.
  return Math.min(doubled, longestPauseMs) * (0.5 + Math.random() / 2);
}

/** Resolves after a time, or as soon as the signal fires. @param {number} ms @param {AbortSignal} [signal] */
export function pause(ms, signal) {
  return /** @type {Promise<void>} */ (
    new Promise((resolve) => {
      const timer = setTimeout(finish, signal?.aborted ? 0 : ms);
      signal?.addEventListener("abort", finish);
      function finish() {
        clearTimeout(timer);
        signal?.removeEventListener("abort", finish);
        resolve();
      }
    })
  );
}

/**
 * Calls `attempt` until it succeeds or may not be retried. The last failure is thrown, and carries `key`.
 * @template Result
 * @param {Retries} retries @param {() => Promise<Result>} attempt
 * @param {{key?: string, wait: (ms: number) => Promise<void>,
 *   mayPass?: (error: ParlourError) => boolean}} how
 * @returns {Promise<Result>}
 */
export async function retrying(retries, attempt, { key, wait, mayPass = (error) => error.mayPass }) {
  for (let made = 1; ; made++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ParlourError)) throw error;
      if (!mayPass(error) || made >= retries.attempts || outlasts(error, retries)) {
        // A copy, since one lost connection fails many requests.
        throw Object.assign(new ParlourError(error.code, error.message, error), { key });
      }
      await wait(Math.min(error.retryAfterMs ?? backoff(retries, made), retries.longestPauseMs));
    }
  }
}

/**
 * Whether a rate limit or a quota is not worth waiting for.
 * @param {ParlourError} error @param {Retries} retries
 */
function outlasts({ code, retryAfterMs = 0 }, { whenRateLimited, attempts, longestPauseMs }) {
  return code === "RATE_LIMITED" && (!whenRateLimited || retryAfterMs > attempts * longestPauseMs);
}
