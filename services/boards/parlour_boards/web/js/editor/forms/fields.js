/**
 * Composable form fields. Each has a DOM node, and a `read` function that returns its value in the API's
 * format.
 */

import { element } from "/static/js/dom.js";
import { button, row } from "../controls.js";

/** @typedef {{node: HTMLElement, read: () => unknown}} Field */
/** @typedef {ReturnType<typeof record>} Fields */

const REQUIRED = { required: "" };
export const TITLE = { ...REQUIRED, maxlength: "200" };
export const LABEL = { ...REQUIRED, maxlength: "80" };
export const MONEY = { ...REQUIRED, min: "0", max: "1000000000" };

/** @param {string} label @param {HTMLElement} control */
function labelled(label, control) {
  return element("label", {}, element("span", {}, label), control);
}

/** @param {string} label @param {unknown} value @param {Record<string, string>} [attributes] */
export function text(label, value, attributes = {}) {
  const input = element("input", { dir: "auto", autocomplete: "off", ...attributes });
  input.value = String(value ?? "");
  // A pasted tab would be refused in a name.
  const read = () => input.value.replace(/\p{Cc}/gu, " ").trim();
  // `required` is satisfied by spaces alone.
  input.oninput = () =>
    input.setCustomValidity(input.required && input.value && !read() ? `${label} must not be blank.` : "");
  return { node: labelled(label, input), read, input };
}

/** @param {string} label @param {unknown} value */
export function textArea(label, value) {
  const area = element("textarea", { dir: "auto", rows: "2", maxlength: "4000" }, String(value ?? ""));
  return { node: labelled(label, area), read: () => area.value };
}

/**
 * A number field. Its value is undefined when it is empty.
 * @param {string} label @param {unknown} value @param {Record<string, string>} limits
 */
export function number(label, value, limits) {
  const { node, read, input } = text(label, value, { type: "number", dir: "ltr", ...limits });
  return { node, read: () => (read() === "" ? undefined : Number(read())), input };
}

/**
 * Refills a field whenever another changes, until the designer types in it.
 * @param {{input: HTMLInputElement}} leader @param {{input: HTMLInputElement}} follower
 * @param {() => number} value
 */
export function follow(leader, follower, value) {
  const refill = () => {
    follower.input.value = String(value());
  };
  leader.input.addEventListener("input", refill);
  follower.input.addEventListener("input", () => leader.input.removeEventListener("input", refill));
}

/** An explanation among the fields, which has no value. @param {string} words @returns {Field} */
export function note(words) {
  return { node: element("p", { class: "whole aside" }, words), read: () => undefined };
}

/**
 * A text field with suggestions.
 * @param {string} label @param {unknown} value @param {string[]} known
 * @param {Record<string, string>} attributes
 */
export function autocomplete(label, value, known, attributes) {
  const id = `known-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const field = text(label, value, { list: id, ...attributes });
  field.node.append(element("datalist", { id }, ...known.map((name) => element("option", { value: name }))));
  return field;
}

/**
 * A <select> field. A current value that is not among the options is added to them.
 * @param {string} label @param {unknown} value @param {Record<string, string>} options
 */
export function dropdown(label, value, options) {
  const all =
    typeof value === "string" && !Object.hasOwn(options, value) ? { ...options, [value]: value } : options;
  const select = element("select", { "aria-label": label });
  for (const [key, caption] of Object.entries(all))
    select.add(new Option(caption, key, false, key === value));
  return { node: labelled(label, select), read: () => select.value };
}

/**
 * A group of fields whose value is an object. Fields whose value is undefined are omitted.
 * @param {Record<string, Field>} fields
 */
export function record(fields) {
  const entries = Object.entries(fields);
  return {
    node: element("div", { class: "field-grid" }, ...entries.map(([, field]) => field.node)),
    read: () =>
      Object.fromEntries(
        entries.map(([key, field]) => [key, field.read()]).filter(([, v]) => v !== undefined),
      ),
    labelOf: (/** @type {string} */ key) => fields[key]?.node.querySelector("span")?.textContent,
  };
}

/**
 * A reorderable list of fields, which starts with at least one item.
 * @template Item @param {string} noun @param {Item[]} items @param {number} most
 * @param {(item?: Item) => Field} fieldFor
 */
export function list(noun, items, most, fieldFor) {
  const entries = element("ol", { class: "entries" });
  /** @type {Map<Element, Field>} */
  const fields = new Map();

  /** @param {Item} [item] */
  function add(item) {
    const field = fieldFor(item);
    const entry = element("li", {}, field.node);
    const raise = () => entry.previousElementSibling && entry.after(entry.previousElementSibling);
    const remove = () => {
      entry.remove();
      more.disabled = false;
      more.focus();
    };
    const quiet = { class: "button quiet" };
    entry.append(row(button("Move up", raise, quiet), button(`Remove ${noun}`, remove, quiet)));
    fields.set(entry, field);
    entries.append(entry);
    more.disabled = entries.children.length >= most;
    return entry;
  }

  const more = button(`Add a ${noun}`, () => {
    const first = add().querySelector("input, select");
    if (first instanceof HTMLElement) first.focus();
  });
  for (const item of items.length ? items : [undefined]) add(item);
  return {
    node: element("div", { class: "whole" }, entries, more),
    read: () => [...entries.children].map((entry) => fields.get(entry)?.read()),
  };
}
