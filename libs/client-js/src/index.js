/** A typed client of the Parlour game server. `parlour-client/schema` has the types of the wire's models. */

export { Client } from "./client.js";
export { ParlourError } from "./errors.js";
export { randomKey } from "./retries.js";

/** @typedef {import("../types/schema.js").GameEvent} GameEvent */
/** @typedef {import("./errors.js").ErrorCode} ErrorCode */
/** @typedef {import("./kinds.js").AnyCommand} AnyCommand */
/** @typedef {import("./kinds.js").GameTypes} GameTypes */
/** @typedef {import("./retries.js").Retries} Retries */
/** @typedef {import("./transport.js").RequestOptions} RequestOptions */
/** @typedef {import("./transport.js").TokenSource} TokenSource */

/**
 * @template [View=unknown]
 * @template [Command=AnyCommand]
 * @typedef {import("./kinds.js").Snapshot<View, Command>} Snapshot
 */

/**
 * @template [S=Snapshot]
 * @typedef {import("./sequence.js").Update<S>} Update
 */

/**
 * @template [Own={}]
 * @typedef {import("./socket.js").Socket<Own>} Socket
 */
