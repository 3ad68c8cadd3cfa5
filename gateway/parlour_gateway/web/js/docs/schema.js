/** Renders a JSON Schema as a collapsible tree. */

import { element } from "../dom.js";
import { aside, collapsible, prose } from "./components.js";

/** @import { SpecNode, Spec } from "./spec.js" */

const CONSTRAINTS = {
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

/**
 * A row with a value's name, type and constraints. It expands if the value has nested fields.
 * @param {Spec} spec @param {string} name @param {SpecNode} part @returns {HTMLElement}
 */
export function row(spec, name, part, remark = "") {
  const schema = spec.resolve(part);
  const core = innerSchema(spec, schema);
  const limits = Object.entries(CONSTRAINTS).flatMap(([key, label]) => {
    const value = schema[key] ?? (schema.anyOf ? core[key] : null) ?? null;
    return value === null ? [] : [`${label} ${typeof value === "object" ? JSON.stringify(value) : value}`];
  });
  const line = [
    element("code", {}, name),
    element("span", { class: "type" }, typeName(spec, schema)),
    aside([remark, ...limits].filter(Boolean).join(" · ")),
  ];
  const hasMore = core.properties || choicesOf(core).some((choice) => spec.resolve(choice).properties);
  return hasMore
    ? collapsible(line, () => schemaRows(spec, core), { class: "row" })
    : element("div", { class: "row" }, ...line);
}

/** The rows for a schema's fields, or for its alternatives. @param {Spec} spec @param {SpecNode} part */
export function schemaRows(spec, part) {
  const schema = spec.resolve(part);
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) =>
    row(spec, name, field, schema.required?.includes(name) ? "" : "optional"),
  );
  const choices = choicesOf(schema).map((choice) => {
    const tag = spec.resolve(choice).properties?.type ?? {};
    return row(spec, tag.const ?? tag.enum?.join(", ") ?? "either", choice);
  });
  const rows = [...fields, ...choices];
  return [prose(schema.description), ...(rows.length ? rows : [row(spec, "", schema)])];
}

/** @param {SpecNode} schema @returns {SpecNode[]} */
const choicesOf = (schema) => schema.oneOf ?? schema.anyOf ?? [];

/** @param {SpecNode} schema @returns {SpecNode | undefined} */
const valuesOf = (schema) =>
  [schema.additionalProperties, ...Object.values(schema.patternProperties ?? {})].find(
    (values) => typeof values === "object",
  );

/**
 * Unwraps lists, maps and nullable values to the schema that they contain.
 * @param {Spec} spec @param {SpecNode} schema @returns {SpecNode}
 */
function innerSchema(spec, schema) {
  const choices = choicesOf(schema).filter((choice) => choice.type !== "null");
  const inner = schema.items ?? valuesOf(schema) ?? (choices.length === 1 ? choices[0] : null);
  return inner ? innerSchema(spec, spec.resolve(inner)) : schema;
}

/** @param {Spec} spec @param {SpecNode} part @returns {string} */
function typeName(spec, part) {
  const schema = spec.resolve(part);
  const [choices, values] = [choicesOf(schema), valuesOf(schema)];
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return [...schema.enum].map((value) => JSON.stringify(value)).join(" | ");
  if (choices.length > 4) return `one of ${choices.length}`;
  if (choices.length) return choices.map((choice) => typeName(spec, choice)).join(" | ");
  if (schema.items) return `list of ${typeName(spec, schema.items)}`;
  if (values) return `map of ${typeName(spec, values)}`;
  return schema.title ?? schema.type ?? "anything";
}
