/** One WebSocket connection: it signs in, pairs answers with requests, and notices when the line is dead. */
import { ParlourError } from "./errors.js";
import type { PatchFrame } from "../types/schema.js";
import type { Result, WholeUpdate } from "./frames.js";
export type Answered = (answer: Result | ParlourError) => void;
export type Owner = {
    timeoutMs: number;
    isView: (view: unknown) => boolean;
    welcomed: (playerId: string) => void;
    updated: (frame: WholeUpdate | PatchFrame) => void;
    /**
     * A request that was accepted is now refused.
     */
    revoked: (ref: string, error: ParlourError) => void;
    unreadable: (cause: unknown) => void;
    lost: (error: ParlourError) => void;
};
/** The platform's WebSocket. Node has one only from version 22. @returns {Promise<typeof WebSocket>} */
export declare function webSocketClass(): Promise<typeof WebSocket>;
export declare class Connection {
    #private;
    isOpen: boolean;
    /** @param {WebSocket} socket Still connecting. @param {string} token @param {Owner} owner */
    constructor(socket: WebSocket, token: string, owner: Owner);
    /** Sends a request, and returns its `ref`. @param {object} message @param {Answered} answered */
    ask(message: object, answered: Answered): string;
    /**
     * Closes it without telling the owner. Requests in flight fail with `error`.
     * @param {ParlourError} error
     */
    close(error: ParlourError): void;
}
