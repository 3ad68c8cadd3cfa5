/** Form fields made from a JSON Schema. The server validates what they read. */

import { element } from "../dom.js";
import { choicesOf, resolve, titleOf } from "../schema.js";
import { inline } from "../words.js";

/** @import { Schema } from "../schema.js" */
/** @typedef {{root: HTMLElement, read: () => unknown}} Field `read` gives undefined for a blank field. */

// A schema may refer to itself, so objects below this depth are typed as JSON.
const MAX_DEPTH = 2;

/**
 * A field for each of an object's properties. `read` throws an Error that can be shown to the player.
 * @param {Schema} schema @param {Schema} root The schema that holds the definitions.
 */
export function createFields(schema, root, depth = 0) {
  const fields = Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const resolved = { default: schema.default?.[name], ...resolve(property, root) };
    return { name, ...createField(name, resolved, schema.required?.includes(name), root, depth) };
  });
  return {
    root: element("div", { class: "play-fields" }, ...fields.map((field) => field.root)),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/**
 * @param {string} name @param {Schema} schema @param {boolean} isRequired @param {Schema} root
 * @param {number} depth @returns {Field}
 */
function createField(name, schema, isRequired, root, depth) {
  const title = titleOf(name, schema);
  const note = schema.description ? [element("small", { class: "table-note" }, schema.description)] : [];
  if (schema.properties && !schema.nullable && depth < MAX_DEPTH) {
    const inner = createFields(schema, root, depth + 1);
    return { ...inner, root: element("fieldset", {}, element("legend", {}, title), ...note, inner.root) };
  }
  if (schema.type === "boolean" && !schema.nullable) {
    const box = element("input", { type: "checkbox" });
    box.defaultChecked = schema.default === true;
    const label = element("label", { class: "play-check" }, box, element("span", {}, title, ...note));
    return { root: label, read: () => box.checked };
  }
  const choices = schema.type === "boolean" ? [true, false] : choicesOf(schema);
  const { control, parse } = choices ? select(choices, schema, isRequired) : textBox(schema, root);
  // A required list or text may still be empty.
  const empty = { array: [], string: "" }[String(schema.type)];
  control.required = isRequired && !schema.nullable && empty === undefined;
  function read() {
    if (control.value === "") return schema.nullable ? null : isRequired ? empty : undefined;
    try {
      return parse(control.value);
    } catch {
      throw new Error(`${title} could not be read. ${control.title}`);
    }
  }
  return { root: element("label", {}, title, control, ...note), read };
}

/** @param {unknown[]} choices @param {Schema} schema @param {boolean} isRequired */
function select(choices, schema, isRequired) {
  const options = choices.map((choice) => {
    const isDefault = choice === schema.default;
    return new Option((schema.labelOf ?? inline)(choice), JSON.stringify(choice), isDefault, isDefault);
  });
  const mayBeBlank = schema.nullable || (!isRequired && schema.default === undefined);
  const control = element(
    "select",
    {},
    ...(mayBeBlank ? [new Option(schema.blankLabel ?? "–", "")] : []),
    ...options,
  );
  return { control, parse: JSON.parse };
}

/** @param {Schema} schema @param {Schema} root */
function textBox(schema, root) {
  const control = element("input", { autocomplete: "off", dir: "auto" });
  const initial = schema.default ?? null;
  const item = schema.items ? resolve(schema.items, root).type : null;
  /** @type {(text: string) => unknown} */
  let parse = String;
  control.defaultValue = initial === null ? "" : String(initial);
  if (schema.type === "integer" || schema.type === "number") {
    const step = schema.type === "integer" ? 1 : 0;
    control.type = "number";
    control.step = String(step || "any");
    const min = schema.minimum ?? schema.exclusiveMinimum + step;
    const max = schema.maximum ?? schema.exclusiveMaximum - step;
    if (Number.isFinite(min)) control.min = min;
    if (Number.isFinite(max)) control.max = String(max);
    parse = Number;
  } else if (["string", "integer", "number"].includes(item)) {
    control.placeholder = control.title = "Put commas between items.";
    const parseItem = item === "string" ? String : JSON.parse;
    parse = (text) => text.split(",").map((part) => parseItem(part.trim()));
  } else if (schema.type !== "string") {
    control.placeholder = control.title = "Write it as JSON.";
    control.defaultValue = initial === null ? "" : JSON.stringify(initial);
    parse = JSON.parse;
  }
  return { control, parse };
}
