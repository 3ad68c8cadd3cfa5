/** A typed client of the Parlour game server. `parlour-client/schema` has the types of the wire's models. */
export { Client } from "./client.js";
export { ParlourError } from "./errors.js";
export { randomKey } from "./retries.js";
export type GameEvent = import("../types/schema.js").GameEvent;
export type ErrorCode = import("./errors.js").ErrorCode;
export type AnyCommand = import("./kinds.js").AnyCommand;
export type GameTypes = import("./kinds.js").GameTypes;
export type Retries = import("./retries.js").Retries;
export type RequestOptions = import("./transport.js").RequestOptions;
export type TokenSource = import("./transport.js").TokenSource;
export type Snapshot<View = unknown, Command = AnyCommand> = import("./kinds.js").Snapshot<View, Command>;
export type Update<S = Snapshot> = import("./sequence.js").Update<S>;
export type Socket<Own = {}> = import("./socket.js").Socket<Own>;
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
