/** Keeps one signed-in connection open, through any outage. */
import { Connection } from "./connection.js";
import { ParlourError } from "./errors.js";
import type { Owner } from "./connection.js";
import type { Transport } from "./transport.js";
export type State = "connecting" | "online" | "reconnecting" | "closed";
export type LineOwner = Pick<Owner, "isView" | "updated" | "revoked" | "unreadable"> & {
    changed: (closedBy?: ParlourError) => void;
};
/** @import { Owner } from "./connection.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {"connecting" | "online" | "reconnecting" | "closed"} State */
/**
 * @typedef {Pick<Owner, "isView" | "updated" | "revoked" | "unreadable">
 *   & {changed: (closedBy?: ParlourError) => void}} LineOwner `changed` is called when `state` has.
 */
export declare class Line {
    #private;
    /** @type {State} */
    state: State;
    /** @param {Transport} transport @param {LineOwner} owner */
    constructor(transport: Transport, owner: LineOwner);
    /** The connection, while it is signed in. */
    get connection(): Connection | undefined;
    /** Waits for the connection, and throws if the next attempt at one fails. @returns {Promise<void>} */
    ready(): Promise<void>;
    /** @param {number} ms */
    pause(ms: number): Promise<void>;
    reconnect(): void;
    /** @param {ParlourError} error */
    close(error: ParlourError): void;
}
