/** The one error that the client gives for a request that failed. */

/** @import { Code } from "../types/schema.js" */

/**
 * No server sends `UNREACHABLE`, `BAD_ANSWER`, `REWOUND` or `CLOSED`. A newer one may have codes not listed
 * here.
 * @typedef {Code | "UNREACHABLE" | "BAD_ANSWER" | "REWOUND" | "CLOSED" | (string & {})} ErrorCode
 */

const PASSING_CODES = ["UNREACHABLE", "UNAVAILABLE", "RATE_LIMITED"];
// A proxy reports a lost connection as 502 or 504.
const PASSING_STATUSES = [429, 502, 503, 504];

export class ParlourError extends Error {
  /**
   * The request's idempotency key. After `UNAVAILABLE`, `UNREACHABLE` or `CLOSED` a change may or may not
   * have been made, and sending it again with this key is safe.
   * @type {string | undefined}
   */
  key;

  /**
   * @param {ErrorCode} code @param {string} message
   * @param {{status?: number, retryAfterMs?: number, cause?: unknown}} [details]
   */
  constructor(code, message, { status, retryAfterMs, cause } = {}) {
    super(message, cause === undefined ? {} : { cause });
    this.name = "ParlourError";
    /** @type {ErrorCode} */
    this.code = code;
    /** The HTTP status, if there was an HTTP answer. */
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request is worth sending again. */
  get mayPass() {
    return PASSING_CODES.includes(this.code) || PASSING_STATUSES.includes(this.status ?? 0);
  }
}

/** Whether the server has refused the token itself. @param {ParlourError} error */
export const endsToken = ({ code }) => code === "UNAUTHORIZED" || code === "BANNED";

/** @param {string} url @param {string} reason @param {unknown} [cause] */
export const unreachable = (url, reason, cause) =>
  new ParlourError("UNREACHABLE", `No answer from ${url}: ${reason}`, { cause });
