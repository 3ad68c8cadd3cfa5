/** Reading the JSON Schemas of a game's options and commands. */

import { heading } from "./words.js";

/** @typedef {Record<string, any>} Schema */

/** The commands that the engine decides, for which the table has its own controls. */
export const TABLE_COMMANDS = new Set("JOIN LEAVE ADD_BOT READY START RESIGN REMATCH CHAT RESUME".split(" "));

/** Whether a game has the engine's KICK, and not a move of its own by that name. @param {Schema} root */
export function hasTableKick(root) {
  const fields = Object.keys(commandsOf(root).get("KICK")?.properties ?? {});
  return root.$defs?.Kick !== undefined && String(fields) === "seat";
}

/** The game's own commands, without the engine's. @param {Schema} root */
export const ownCommands = (root) =>
  [...commandsOf(root)].filter(
    ([type]) => !TABLE_COMMANDS.has(type) && !(type === "KICK" && hasTableKick(root)),
  );

/** A property's title. Pydantic's own for "turnSeconds" is "Turnseconds". @param {string} name @param {Schema} schema */
export const titleOf = (name, { title }) =>
  !title || title.toLowerCase() === name.toLowerCase() ? heading(name) : String(title);

/**
 * Follows a reference, and turns "this or null" into this with `nullable` set.
 * @param {Schema} schema @param {Schema} root @returns {Schema}
 */
export function resolve({ $ref, ...schema }, root) {
  if ($ref) return resolve({ ...root.$defs?.[$ref.split("/").at(-1)], title: undefined, ...schema }, root);
  const { anyOf = [], ...rest } = schema;
  const others = anyOf.filter((/** @type {Schema} */ each) => each.type !== "null");
  if (others.length === anyOf.length) return schema;
  return resolve({ ...(others.length === 1 ? others[0] : { anyOf: others }), ...rest, nullable: true }, root);
}

/** The values that a schema lists, if it does. @param {Schema} schema @returns {unknown[] | undefined} */
export const choicesOf = (schema) => ("const" in schema ? [schema.const] : schema.enum);

/**
 * The schema of each command's arguments, by the command's type.
 * @param {Schema} root @returns {Map<string, Schema>}
 */
export function commandsOf(root) {
  /** @param {Schema} node @returns {[string, Schema][]} */
  function collect(node) {
    const schema = resolve(node, root);
    const members = schema.oneOf ?? schema.anyOf;
    if (members) return members.flatMap(collect);
    const { type = {}, ...properties } = schema.properties ?? {};
    return (choicesOf(resolve(type, root)) ?? []).map((name) => [String(name), { ...schema, properties }]);
  }
  return new Map(collect(root));
}
