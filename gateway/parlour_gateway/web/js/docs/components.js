/** The small UI components of the API reference. */

import { element } from "../dom.js";

/** A paragraph, in which backticks mark code. @param {string | undefined} text */
export function prose(text) {
  const pieces = (text ?? "")
    .split("`")
    .map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
  return element("p", { class: "prose" }, ...pieces);
}

/**
 * A <details> element whose content is built lazily when it is first opened, since a schema may be recursive.
 * @param {(Node | string)[]} summary @param {() => Node[]} content
 * @param {Record<string, string>} [attributes]
 */
export function collapsible(summary, content, attributes = {}) {
  const details = element("details", attributes, element("summary", {}, ...summary));
  const fill = () => details.append(element("div", { class: "unfolded" }, ...content()));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {string} text */
export const aside = (text) => element("span", { class: "aside" }, text);

/** @param {string} title @param {Node[]} content */
export const withHeading = (title, content) => (content.length ? [element("h3", {}, title), ...content] : []);
