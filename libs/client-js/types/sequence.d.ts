/** Puts one game's updates in order, with every event once, whatever the connection does. */
import { ParlourError } from "./errors.js";
import type { GameEvent } from "../types/schema.js";
import type { Snapshot } from "./kinds.js";
export type Update<S = Snapshot> = {
    /**
     * The caller's own: nothing changes it later, and changing it harms nothing.
     */
    snapshot: S;
    /**
     * Those that lead from the previous update to this one.
     */
    events: GameEvent[];
    /**
     * True if it answers a subscription, so that its events may be old news.
     */
    subscribed: boolean;
};
export type Listener<S = Snapshot> = {
    update: (update: Update<S>) => void;
    /**
     * The subscription is over. Not called if it is stopped.
     */
    end: (error: ParlourError) => void;
};
/** @import { GameEvent } from "../types/schema.js" */
/** @import { Snapshot } from "./kinds.js" */
/**
 * @template [S=Snapshot]
 * @typedef {object} Update
 * @property {S} snapshot The caller's own: nothing changes it later, and changing it harms nothing.
 * @property {GameEvent[]} events Those that lead from the previous update to this one.
 * @property {boolean} subscribed True if it answers a subscription, so that its events may be old news.
 */
/**
 * @template [S=Snapshot]
 * @typedef {object} Listener
 * @property {(update: Update<S>) => void} update
 * @property {(error: ParlourError) => void} end The subscription is over. Not called if it is stopped.
 */
export declare class Sequence {
    #private;
    /**
     * @param {number | undefined} after @param {(after: number) => Promise<GameEvent[]>} fetch
     * @param {Listener} listener
     */
    constructor(after: number | undefined, fetch: (after: number) => Promise<GameEvent[]>, listener: Listener);
    /** Where to resume. The last event is asked for again, to check that it stands. */
    get after(): number | undefined;
    /** Passes an update on: at once, unless events are missing before it. @param {Update} update */
    add(update: Update): Promise<void>;
}
