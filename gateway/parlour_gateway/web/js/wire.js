/** The client's types under the pages' names, for any game. */

export { isRecord } from "/static/client/frames.js";

/**
 * @typedef {import("/static/client/index.js").AnyCommand} Command
 * @typedef {import("/static/client/index.js").GameEvent & {data: Record<string, any>}} GameEvent
 * @typedef {Snapshot<unknown>["seats"][number]} Seat
 * @typedef {NonNullable<Snapshot<unknown>["lobby"]>} Lobby
 */

/**
 * @template View
 * @typedef {import("/static/client/index.js").Snapshot<View>} Snapshot
 */

/**
 * A model as the server sends it: an optional field is left out, and is never null.
 * @template Model
 * @typedef {{[K in keyof Model]: undefined extends Model[K] ? Exclude<Model[K], null> : Model[K]}} Sent
 */
