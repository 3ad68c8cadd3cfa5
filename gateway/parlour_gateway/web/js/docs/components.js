/** The small pieces that entries are made of. */

import { element } from "../dom.js";

/** A paragraph, in which backticks mark code. @param {string | undefined} text */
export function prose(text) {
  const pieces = (text ?? "")
    .split("`")
    .map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
  return element("p", { class: "prose" }, ...pieces);
}

/**
 * Its content is made when it is first opened, since a schema may contain itself.
 * @param {(Node | string)[]} summary @param {() => Node[]} content @param {Record<string, string>} [attributes]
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
