/** When, and how often, to try again, and the idempotency keys that make it safe. */
import { ParlourError } from "./errors.js";
export type Retries = {
    /**
     * May be `Infinity`.
     */
    attempts: number;
    firstPauseMs: number;
    longestPauseMs: number;
    /**
     * How long one attempt may take.
     */
    timeoutMs: number;
    /**
     * Whether to wait out `RATE_LIMITED`.
     */
    whenRateLimited: boolean;
};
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
export declare const DEFAULT_RETRIES: Retries;
/** A new idempotency key. It is not from `crypto.randomUUID`, which a plain-HTTP page lacks. */
export declare const randomKey: () => string;
/** The pause after this many failures. @param {Retries} retries @param {number} failures */
export declare function backoff({ firstPauseMs, longestPauseMs }: Retries, failures: number): number;
/** Resolves after a time, or as soon as the signal fires. @param {number} ms @param {AbortSignal} [signal] */
export declare function pause(ms: number, signal?: AbortSignal): Promise<void>;
/**
 * Calls `attempt` until it succeeds or may not be retried. The last failure is thrown, and carries `key`.
 * @template Result
 * @param {Retries} retries @param {() => Promise<Result>} attempt
 * @param {{key?: string, wait: (ms: number) => Promise<void>,
 *   mayPass?: (error: ParlourError) => boolean}} how
 * @returns {Promise<Result>}
 */
export declare function retrying<Result>(retries: Retries, attempt: () => Promise<Result>, { key, wait, mayPass }: {
    key?: string;
    wait: (ms: number) => Promise<void>;
    mayPass?: (error: ParlourError) => boolean;
}): Promise<Result>;
