/** Creating SVG elements, and the emblems for colours and suits. */

/** @import { Point } from "./geometry.js" */

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} [attributes] @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Point} point @param {number} r @param {string} className */
export const disc = ({ x, y }, r, className) => svg("circle", { cx: x, cy: y, r, class: className });

/** @param {Point[]} points */
export const outline = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

/** SVG paths, each fitting a 20 by 20 box centred on the origin. @type {Record<string, string>} */
const SHAPES = {
  red: "M0-8a8 8 0 1 0 .01 0zM0-3.5a3.5 3.5 0 1 1-.01 0z",
  blue: "M0-10 9 6H-9z",
  yellow: "M0-10 2.9-3.6 9.6-3 4.6 1.7 6 8.4 0 5-6 8.4-4.6 1.7-9.6-3-2.9-3.6z",
  green: "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
  hearts: "M0 9C-4 4-9 1-9-4c0-6 8-7 9-1 1-6 9-5 9 1 0 5-5 8-9 13z",
  diamonds: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z",
  spades: "M0-10C4-5 9-2 9 2c0 5-6 5-8 2q0 4 3 6h-8q3-2 3-6c-2 3-8 3-8-2 0-4 5-7 9-12z",
  clubs: "M-2.5-2a4.3 4.3 0 1 1 5 0 4.3 4.3 0 1 1-1.5 5q0 5 3 7h-8q3-2 3-7a4.3 4.3 0 1 1-1.5-5z",
};

/** A colour's emblem or a suit's pip. @param {string} name @param {number} size @param {Point} at */
export function emblem(name, size, { x, y } = { x: 0, y: 0 }) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("path", { class: "emblem", d: SHAPES[name] ?? "", transform });
}

/**
 * An inline SVG icon. Its shapes must fit a box one unit wide, centred on the origin.
 * @param {string} className @param {SVGElement[]} shapes
 */
export function inlineSvg(className, ...shapes) {
  return svg("svg", { class: className, viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, ...shapes);
}
