/** The WebSocket client: it sends commands and watches games, and reconnects by itself. */
import { Updates } from "./updates.js";
import type { Kind, SnapshotOf, TypesOf } from "./kinds.js";
import type { State } from "./line.js";
import type { Listener } from "./sequence.js";
import type { Transport } from "./transport.js";
export type SocketOptions = {
    /**
     * A frame whose view fails this check is unreadable.
     */
    isView?: (view: unknown) => boolean;
    /**
     * Told of each frame that is ignored as unreadable.
     */
    onUnreadable?: (cause: unknown) => void;
    /**
     * Told of each change of `state`.
     */
    onState?: (state: State) => void;
};
export type WatchOptions = {
    after?: number;
};
/** @import { Connection } from "./connection.js" */
/** @import { Result } from "./frames.js" */
/** @import { Kind, SnapshotOf, TypesOf } from "./kinds.js" */
/** @import { State } from "./line.js" */
/** @import { Listener } from "./sequence.js" */
/** @import { Context } from "./subscription.js" */
/** @import { Transport } from "./transport.js" */
/**
 * @typedef {object} SocketOptions
 * @property {(view: unknown) => boolean} [isView] A frame whose view fails this check is unreadable.
 * @property {(cause: unknown) => void} [onUnreadable] Told of each frame that is ignored as unreadable.
 * @property {(state: State) => void} [onState] Told of each change of `state`.
 */
/**
 * @typedef {{after?: number}} WatchOptions With `after`, the first update has the events since that version.
 */
/**
 * Changes are retried with one key, as over HTTP, and one game's take effect in the order of the calls.
 * @template [Own={}]
 */
export declare class Socket<Own = {}> {
    #private;
    /** @param {Transport} transport @param {SocketOptions} [options] */
    constructor(transport: Transport, { isView, onUnreadable: unreadable, onState }?: SocketOptions);
    /** @returns {State} */
    get state(): State;
    /**
     * @template {Kind<Own>} K
     * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {{key?: string}} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    create<K extends Kind<Own>>(kind: K, options?: TypesOf<Own, K>["options"], { key }?: {
        key?: string;
    }): Promise<SnapshotOf<Own, K>>;
    /**
     * @template {Kind<Own>} K
     * @param {K} kind @param {string} id @param {TypesOf<Own, K>["command"]} command
     * @param {{key?: string, expectedVersion?: number}} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    send<K extends Kind<Own>>(kind: K, id: string, command: TypesOf<Own, K>["command"], { key, expectedVersion }?: {
        key?: string;
        expectedVersion?: number;
    }): Promise<SnapshotOf<Own, K>>;
    /**
     * A game's updates, for `for await`. A socket can watch each game once at a time.
     * @template {Kind<Own>} K
     * @param {K} kind @param {string} id @param {WatchOptions} [how] @returns {Updates<SnapshotOf<Own, K>>}
     */
    watch<K extends Kind<Own>>(kind: K, id: string, how?: WatchOptions): Updates<SnapshotOf<Own, K>>;
    /**
     * As `watch`, with callbacks. Each reconnection gives an update too, even if the game has not changed.
     * @template {Kind<Own>} K
     * @param {K} kind @param {string} id @param {Listener<SnapshotOf<Own, K>>} listener
     * @param {WatchOptions} [how]
     * @returns {() => void} Unsubscribes.
     */
    subscribe<K extends Kind<Own>>(kind: K, id: string, listener: Listener<SnapshotOf<Own, K>>, { after }?: WatchOptions): () => void;
    /** Connects anew at once, as when the network is back or the token has a new name. */
    reconnect(): void;
    /** Ends every subscription, and fails the changes that are not yet answered with `CLOSED`. */
    close(): void;
}
/**
 * The same however the id is typed, since the gateway reads a code in any case.
 * @param {string} kind @param {string} id
 */
export declare const gameKey: (kind: string, id: string) => string;
