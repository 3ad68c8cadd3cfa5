/** A JSON Schema as a tree that unfolds. */

import { element } from "../dom.js";
import { aside, fold, prose } from "./parts.js";

/** @import { Part, Spec } from "./spec.js" */

const BOUNDS = {
  minimum: "≥",
  maximum: "≤",
  exclusiveMaximum: "<",
  minLength: "length ≥",
  maxLength: "length ≤",
  minItems: "items ≥",
  maxItems: "items ≤",
  format: "as",
  pattern: "like",
  default: "default",
};

/** One line that names a value, and unfolds if there is more to say. @param {Spec} spec @param {string} name @param {Part} part @returns {HTMLElement} */
export function row(spec, name, part, remark = "") {
  const schema = spec.follow(part);
  const core = coreOf(spec, schema);
  const limits = Object.entries(BOUNDS).flatMap(([key, words]) => {
    const value = schema[key] ?? (schema.anyOf ? core[key] : null) ?? null;
    return value === null ? [] : [`${words} ${typeof value === "object" ? JSON.stringify(value) : value}`];
  });
  const line = [
    element("code", {}, name),
    element("span", { class: "type" }, typeName(spec, schema)),
    aside([remark, ...limits].filter(Boolean).join(" · ")),
  ];
  const hasMore = core.properties || choicesOf(core).some((choice) => spec.follow(choice).properties);
  return hasMore
    ? fold(line, () => inside(spec, core), { class: "row" })
    : element("div", { class: "row" }, ...line);
}

/** A schema's fields, or its alternatives. @param {Spec} spec @param {Part} part */
export function inside(spec, part) {
  const schema = spec.follow(part);
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) =>
    row(spec, name, field, schema.required?.includes(name) ? "" : "optional"),
  );
  const choices = choicesOf(schema).map((choice) => {
    const tag = spec.follow(choice).properties?.type ?? {};
    return row(spec, tag.const ?? tag.enum?.join(", ") ?? "either", choice);
  });
  const rows = [...fields, ...choices];
  return [prose(schema.description), ...(rows.length ? rows : [row(spec, "", schema)])];
}

/** @param {Part} schema @returns {Part[]} */
const choicesOf = (schema) => schema.oneOf ?? schema.anyOf ?? [];

/** @param {Part} schema @returns {Part | undefined} */
const valuesOf = (schema) =>
  [schema.additionalProperties, ...Object.values(schema.patternProperties ?? {})].find(
    (values) => typeof values === "object",
  );

/** What a list, a map or a nullable value holds. @param {Spec} spec @param {Part} schema @returns {Part} */
function coreOf(spec, schema) {
  const choices = choicesOf(schema).filter((choice) => choice.type !== "null");
  const inner = schema.items ?? valuesOf(schema) ?? (choices.length === 1 ? choices[0] : null);
  return inner ? coreOf(spec, spec.follow(inner)) : schema;
}

/** @param {Spec} spec @param {Part} part @returns {string} */
function typeName(spec, part) {
  const schema = spec.follow(part);
  const [choices, values] = [choicesOf(schema), valuesOf(schema)];
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return [...schema.enum].map((value) => JSON.stringify(value)).join(" | ");
  if (choices.length > 4) return `one of ${choices.length}`;
  if (choices.length) return choices.map((choice) => typeName(spec, choice)).join(" | ");
  if (schema.items) return `list of ${typeName(spec, schema.items)}`;
  if (values) return `map of ${typeName(spec, values)}`;
  return schema.title ?? schema.type ?? "anything";
}
