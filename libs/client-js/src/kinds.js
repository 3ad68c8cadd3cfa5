/** The types that follow from a game's kind. `Own` describes outside games, as `{kind: GameTypes}`. */

/** @import { BuiltInGames } from "../types/schema.js" */

/** @typedef {{type: string, [field: string]: any}} AnyCommand */

/**
 * The types of one game.
 * @typedef {object} GameTypes
 * @property {object} options
 * @property {{type: string}} command
 * @property {unknown} view
 */

/**
 * A game's name. One that is neither built in nor in `Own` has plain JSON for its options, commands and view.
 * @template Own
 * @typedef {keyof BuiltInGames | (keyof Own & string) | (string & {})} Kind
 */

/**
 * @template Own, K
 * @typedef {K extends keyof Own ? Extract<Own[K], GameTypes>
 *   : K extends keyof BuiltInGames ? BuiltInGames[K]
 *   : {options: Record<string, any>, command: AnyCommand, view: unknown}} TypesOf
 */

/**
 * A game as one caller may see it.
 * @template [View=unknown]
 * @template [Command=AnyCommand]
 * @typedef {Omit<BuiltInGames[keyof BuiltInGames]["snapshot"], "kind" | "view" | "legal">
 *   & {kind: string, view: View, legal: Command[]}} Snapshot
 */

/**
 * @template Own, K
 * @typedef {Snapshot<TypesOf<Own, K>["view"], TypesOf<Own, K>["command"]>} SnapshotOf
 */

export {};
