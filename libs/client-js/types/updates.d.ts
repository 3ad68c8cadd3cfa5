/** A subscription as an async iterator. */
import type { Listener, Update } from "./sequence.js";
/**
 * The first update is the game as it stands. After it, versions only rise, and every event comes once.
 * Leaving a `for await` loop unsubscribes, as `close` does.
 * @template {{version: number}} S
 */
export declare class Updates<S extends {
    version: number;
}> {
    #private;
    /** @param {(listener: Listener<S>) => () => void} subscribe */
    constructor(subscribe: (listener: Listener<S>) => () => void);
    [Symbol.asyncIterator](): this;
    /** @returns {Promise<IteratorResult<Update<S>, undefined>>} */
    next(): Promise<IteratorResult<Update<S>, undefined>>;
    /** @returns {Promise<IteratorResult<Update<S>, undefined>>} */
    return(): Promise<IteratorResult<Update<S>, undefined>>;
    close(): void;
}
