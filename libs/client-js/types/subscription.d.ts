/** One game's subscription, which asks for patches and resumes on each new connection. */
import { ParlourError } from "./errors.js";
import type { PatchFrame } from "../types/schema.js";
import type { Owner } from "./connection.js";
import type { WholeUpdate } from "./frames.js";
import type { Line } from "./line.js";
import type { Listener } from "./sequence.js";
import type { Transport } from "./transport.js";
export type Context = Pick<Owner, "isView" | "unreadable"> & {
    line: Line;
    transport: Transport;
};
export declare class Subscription {
    #private;
    /**
     * @param {{kind: string, id: string}} game @param {number | undefined} after @param {Listener} listener
     * @param {Context} context
     */
    constructor(game: {
        kind: string;
        id: string;
    }, after: number | undefined, listener: Listener, context: Context);
    /** Subscribes, if there is a connection. `isPlain` leaves out what an older gateway refuses. */
    start(isPlain?: boolean): void;
    /** Takes an update, if it is this game's. @param {WholeUpdate | PatchFrame} frame */
    offer(frame: WholeUpdate | PatchFrame): void;
    /** Takes a refusal, if it is this subscription's. @param {string} ref @param {ParlourError} error */
    refuse(ref: string, error: ParlourError): void;
    /** @param {ParlourError} error */
    end(error: ParlourError): void;
    stop(): void;
}
