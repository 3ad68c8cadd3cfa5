/** The one error that the client gives for a request that failed. */
import type { Code } from "../types/schema.js";
export type ErrorCode = Code | "UNREACHABLE" | "BAD_ANSWER" | "REWOUND" | "CLOSED" | (string & {});
export declare class ParlourError extends Error {
    /** @type {ErrorCode} */
    code: ErrorCode;
    /** The HTTP status, if there was an HTTP answer. */
    status: number | undefined;
    retryAfterMs: number | undefined;
    /**
     * The request's idempotency key. After `UNAVAILABLE`, `UNREACHABLE` or `CLOSED` a change may or may not
     * have been made, and sending it again with this key is safe.
     * @type {string | undefined}
     */
    key: string | undefined;
    /**
     * @param {ErrorCode} code @param {string} message
     * @param {{status?: number, retryAfterMs?: number, cause?: unknown}} [details]
     */
    constructor(code: ErrorCode, message: string, { status, retryAfterMs, cause }?: {
        status?: number;
        retryAfterMs?: number;
        cause?: unknown;
    });
    /** Whether the same request is worth sending again. */
    get mayPass(): boolean;
}
/** Whether the server has refused the token itself. @param {ParlourError} error */
export declare const endsToken: ({ code }: ParlourError) => boolean;
/** @param {string} url @param {string} reason @param {unknown} [cause] */
export declare const unreachable: (url: string, reason: string, cause?: unknown) => ParlourError;
