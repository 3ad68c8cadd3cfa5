/** Creating and finding DOM elements. Strings always become text, never markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} [attributes] @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {string} name One of the icons in icons.css. */
export function icon(name) {
  return element("span", { class: `icon icon-${name}`, "aria-hidden": "true" });
}

/**
 * @template {HTMLElement} Type
 * @param {string} id @param {new () => Type} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} #${id}`);
  return found;
}

/**
 * Sets a node's text only if it differs, so that an ARIA live region does not announce it again.
 * @param {Node} node @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Wraps text in Unicode bidi isolates, so that a right-to-left name cannot reorder the sentence around it.
 * @param {string} text
 */
export const bidiIsolate = (text) => `\u2068${text}\u2069`;
