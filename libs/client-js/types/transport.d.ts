/** HTTP requests to one gateway, retried with an idempotency key so that no change happens twice. */
import { ParlourError } from "./errors.js";
import type { Retries } from "./retries.js";
export type TokenSource = {
    /**
     * Called for each attempt and each connection.
     */
    get: () => string | Promise<string>;
    /**
     * Told of `UNAUTHORIZED` or `BANNED`.
     * Returns whether to try again.
     */
    refused?: (token: string, error: ParlourError) => boolean;
};
export type ReadOptions = {
    signal?: AbortSignal;
};
export type ChangeOptions = ReadOptions & {
    key?: string;
};
export type RequestOptions = {
    /**
     * Sent as JSON.
     */
    body?: unknown;
    /**
     * Sent unchanged.
     */
    raw?: Blob;
    /**
     * Null and undefined values are omitted, and a list repeats its name.
     */
    query?: Record<string, string | string[] | number | boolean | null | undefined>;
    /**
     * Sent in place of the client's. With null, none is.
     */
    token?: string | null;
    key?: string;
    signal?: AbortSignal;
    retries?: Partial<Retries>;
};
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
export declare class Transport {
    #private;
    url: string;
    token: string | TokenSource | null;
    /** @type {Retries} */
    retries: Retries;
    /**
     * @param {string | URL} url @param {string | TokenSource | null} token @param {Partial<Retries>} retries
     */
    constructor(url: string | URL, token: string | TokenSource | null, retries: Partial<Retries>);
    /**
     * Resolves to the parsed answer, or to null if it has no body.
     * @param {string} method @param {string} path @param {RequestOptions} [options] @returns {Promise<any>}
     */
    json(method: string, path: string, options?: RequestOptions): Promise<any>;
    /**
     * Sends a request, with retries. Every attempt at a change carries the same key.
     * @param {string} method @param {string} path Already percent-encoded. @param {RequestOptions} [options]
     * @returns {Promise<{status: number, headers: Headers, content: Blob}>}
     */
    send(method: string, path: string, options?: RequestOptions): Promise<{
        status: number;
        headers: Headers;
        content: Blob;
    }>;
}
/** @param {string | TokenSource | null} source */
export declare function tokenOf(source: string | TokenSource | null): Promise<string | undefined>;
/**
 * Tells a source if its token was refused. Returns whether it asks for another attempt.
 * @param {string | TokenSource | null} source @param {string | undefined} token @param {ParlourError} error
 */
export declare function reportRefusal(source: string | TokenSource | null, token: string | undefined, error: ParlourError): boolean;
/**
 * A path under `prefix`, with each part encoded.
 * @param {string} prefix @param {(string | number)[]} parts
 */
export declare function route(prefix: string, ...parts: (string | number)[]): string;
