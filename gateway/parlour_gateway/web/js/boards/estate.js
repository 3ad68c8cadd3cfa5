/** What each player has. */

import { counted } from "../counting.js";
import { element } from "../dom.js";
import { swatch } from "./deed.js";
import { money } from "./layout.js";
import { estateOf, playerAt } from "./view.js";
import { condition, where } from "./words.js";

/** @typedef {import("./view.js").Scene} Scene */

/** A line for the list of seats. @param {Scene} scene @param {number} seat */
export function fortune({ view }, seat) {
  const player = playerAt(view, seat);
  if (!player) return "";
  if (player.bankrupt) return "Bankrupt";
  const facts = [
    money(player.cash),
    player.netWorth !== player.cash && `worth ${money(player.netWorth)}`,
    player.inJail && "in jail",
    player.jailCards && counted(player.jailCards, "jail card"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** The viewer's deeds. @param {Scene} scene @param {number} seat @param {(position: number) => void} onSelect */
export function deedList(scene, seat, onSelect) {
  const rows = estateOf(scene.view, seat).map((held) => {
    const canBuild = scene.legal.some(({ type, position }) => type === "BUILD" && position === held.position);
    const button = element(
      "button",
      { type: "button", "aria-haspopup": "dialog", "data-key": String(held.position) },
      swatch(scene, held.position),
      where(scene, held.position),
      element("small", {}, [condition(held), canBuild && "can build"].filter(Boolean).join(", ")),
    );
    button.onclick = () => onSelect(held.position);
    return element("li", {}, button);
  });
  return rows.length
    ? element("ul", { class: "boards-deeds" }, ...rows)
    : element("p", { class: "boards-note" }, "No deeds yet.");
}
