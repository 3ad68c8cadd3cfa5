/** Each player's assets: cash, deeds and jail cards. */

import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { swatch } from "./deed.js";
import { propertyStatus, squareName } from "./format.js";
import { money } from "./layout.js";
import { estateOf, playerAt } from "./view.js";

/** @typedef {import("./view.js").RenderContext} RenderContext */

/** A one-line summary of a player, for the seat list. @param {RenderContext} context @param {number} seat */
export function playerSummary({ view }, seat) {
  const player = playerAt(view, seat);
  if (!player) return "";
  if (player.bankrupt) return "Bankrupt";
  const facts = [
    money(player.cash),
    player.netWorth !== player.cash && `worth ${money(player.netWorth)}`,
    player.inJail && "in jail",
    player.jailCards && pluralize(player.jailCards, "jail card"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * The viewer's deeds.
 * @param {RenderContext} context @param {number} seat @param {(position: number) => void} onSelect
 */
export function deedList(context, seat, onSelect) {
  const rows = estateOf(context.view, seat).map((held) => {
    const canBuild = context.legal.some(
      ({ type, position }) => type === "BUILD" && position === held.position,
    );
    const button = element(
      "button",
      { type: "button", "aria-haspopup": "dialog", "data-key": String(held.position) },
      swatch(context, held.position),
      squareName(context, held.position),
      element("small", {}, [propertyStatus(held), canBuild && "can build"].filter(Boolean).join(", ")),
    );
    button.onclick = () => onSelect(held.position);
    return element("li", {}, button);
  });
  return rows.length
    ? element("ul", { class: "boards-deeds" }, ...rows)
    : element("p", { class: "boards-note" }, "No deeds yet.");
}
