/** Statistics tables, and the card that loads them. */

import { element } from "../dom.js";

/** @typedef {Node | string} Cell */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {() => Promise<Node[]>} read Gives the figures. It runs again when a control changes.
 * @property {string} [id] Of the card's element.
 * @property {Node} [controls]
 * @property {boolean} [isLong] A long card goes in a column apart from the short ones.
 */

/** @param {string} text */
export const note = (text) => element("p", { class: "note" }, text);

/**
 * A table in which each row's first cell is the row header.
 * @param {string[]} headings @param {Cell[][]} rows @param {string} [caption]
 */
export function table(headings, rows, caption) {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map(([name = "", ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell))),
  );
  const node = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
  if (caption) node.createCaption().append(caption);
  return node;
}

/**
 * A percentage beside its bar.
 * @param {number} percent @param {number} [longest] The percentage at which the bar is full.
 */
export function share(percent, longest = 100) {
  const bar = element("span", { class: "share" }, `${percent.toFixed(1)}%`);
  bar.style.setProperty("--length", `${(100 * percent) / (longest || 1)}%`);
  return bar;
}

/**
 * Makes a card and loads its figures. Cards fail independently, like the services behind them.
 * @param {Card} card
 */
export function createCard({ id, title, controls, read }) {
  const section = element("section", { "aria-label": title }, element("h2", {}, title), controls ?? "");
  if (id) section.id = id;
  const figures = element("div", { class: "figures" }, note("Counting…"));
  const retry = element("button", { type: "button", class: "button" }, "Try again");
  let loads = 0;

  async function load() {
    const loadId = ++loads;
    figures.ariaBusy = "true";
    const parts = await Promise.resolve()
      .then(async () => [...(await read())])
      .catch((cause) => [element("p", { class: "problem", role: "alert" }, cause.message), retry]);
    if (loadId !== loads) return;
    figures.replaceChildren(...parts);
    figures.ariaBusy = "false";
  }

  section.append(figures);
  section.onchange = retry.onclick = load;
  load();
  return section;
}
