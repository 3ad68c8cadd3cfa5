/** How often each square is landed on, and how soon each property repays its cost. */

import { element } from "/static/js/dom.js";
import { aside, assumed, button, line } from "./controls.js";
import { humanize, titleAt } from "./documents.js";
import { dropdown, record } from "./forms/fields.js";
import { createLiveQuery } from "./live-query.js";

/** @import { Draft } from "./draft.js" */
/**
 * @typedef {{level: string, rent: number, cost: number, payback_rolls: number | null}} Level
 * @typedef {{position: number, levels: Level[]}} Property
 * @typedef {{landing: number[], in_jail: number, properties: Property[], assumptions: string[]}} Analysis
 */

const HEADINGS = ["Square", "Lands", "Payback", "At best"];

/** @param {number | null | undefined} payback */
function rolls(payback) {
  if (payback === undefined) return "";
  return payback === null ? "Never" : Math.round(payback).toLocaleString("en");
}

/** @param {Level[]} levels */
function levelTable(levels) {
  const lines = levels.map((l) =>
    line("td", [humanize(l.level), String(l.cost), String(l.rent), rolls(l.payback_rolls)]),
  );
  return element("table", {}, line("th", ["Level", "Cost", "Rent", "Payback"]), ...lines);
}

/**
 * @param {Draft} draft @param {(landing: number[]) => void} paint @param {(position: number) => void} goTo
 */
export function createOdds(draft, paint, goTo) {
  const jail = dropdown("In jail, players", "short", { short: "Pay at once", long: "Wait for a double" });
  const figures = element("div", { class: "figures" }, aside("Working out the odds…"));
  const detail = element("div", { class: "figures" });
  const node = element("div", { class: "figures" }, record({ jail }).node, detail, figures);
  /** @type {Property[]} */
  let known = [];
  /** @type {number | null} */
  let selected = null;

  /** @param {number | null} position */
  function select(position) {
    selected = position;
    const levels = known.find((property) => property.position === position)?.levels;
    if (position === null || !levels) detail.replaceChildren();
    else
      detail.replaceChildren(
        element("h3", { dir: "auto" }, titleAt(draft.design, position)),
        levelTable(levels),
      );
  }

  /** @param {Analysis} analysis */
  function show({ landing, in_jail, properties, assumptions }) {
    const lines = [...landing.entries()]
      .sort(([, one], [, other]) => other - one)
      .map(([position, share]) => {
        const paybacks =
          properties.find((p) => p.position === position)?.levels.map((l) => l.payback_rolls) ?? [];
        const finite = paybacks.filter((payback) => payback !== null);
        const name = element("span", {}, `${position} `, element("bdi", {}, titleAt(draft.design, position)));
        const best = finite.length ? Math.min(...finite) : paybacks[0];
        return line("td", [
          button(name, () => goTo(position), { class: "link" }),
          `${share.toFixed(2)}%`,
          rolls(paybacks[0]),
          rolls(best),
        ]);
      });
    figures.replaceChildren(
      element(
        "p",
        { class: "legend" },
        "0%",
        element("span"),
        `${Math.max(...landing).toFixed(1)}% of rolls`,
      ),
      aside(
        `${in_jail.toFixed(2)}% of rolls end in jail. Payback is the opponents' rolls that repay a property: as bought, and at its best level.`,
      ),
      element("table", { "aria-label": "Landings" }, line("th", HEADINGS), ...lines),
      assumed(assumptions),
    );
    known = properties;
    select(selected);
    if (node.isConnected) paint(landing);
  }

  const runQuery = createLiveQuery(draft, "/analysis", figures, show);
  const refresh = () => runQuery({ jail: jail.read() });
  jail.node.onchange = refresh;
  return { node, refresh, select };
}
