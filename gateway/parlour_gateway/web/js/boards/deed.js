/** A square's card: a property's terms and owner, or what any other square does. */

import { element } from "../dom.js";
import { managingButtons, redraw } from "./controls.js";
import { describeSquare, money } from "./layout.js";
import { holdingAt } from "./view.js";
import { buildings, condition, say, who } from "./words.js";

/** @typedef {import("./view.js").Scene} Scene */

/** A sample of a square's colour. @param {Scene} scene @param {number} position */
export function swatch({ layout }, position) {
  const { group, look } = describeSquare(layout, position);
  const sample = element("span", { class: "boards-swatch", title: group?.name ?? "" });
  sample.style.background = group?.color ?? look?.color ?? "";
  return sample;
}

/** @param {Scene} scene @param {number} position */
export function deedCard(scene, position) {
  const { title, description, group, deed } = describeSquare(scene.layout, position);
  const held = holdingAt(scene.view, position);
  const card = element(
    "article",
    { class: "boards-deed" },
    swatch(scene, position),
    element("h3", { dir: "auto" }, title),
  );
  for (const note of [group?.name, description]) if (note) card.append(element("p", { dir: "auto" }, note));
  if (!deed) return card;
  const terms = [
    ["Price", money(deed.price)],
    ...deed.rents.map((rent, level) => rentLine(deed.kind, rent, level)),
  ];
  if (deed.kind === "street")
    terms.push(["House, hotel", `${money(deed.house_cost)}, ${money(deed.hotel_cost)}`]);
  if (scene.view.rules.mortgages) terms.push(["Mortgage value", money(deed.mortgage_value)]);
  const rows = terms.map(([term = "", sum = ""]) =>
    element("div", {}, element("dt", {}, term), element("dd", {}, sum)),
  );
  card.append(element("dl", {}, ...rows));
  if (held)
    card.append(
      element("p", {}, say`Owned by ${who(scene, held.owner)}${condition(held) && ` · ${condition(held)}`}`),
    );
  return card;
}

/** @param {string} kind @param {number} rent @param {number} level */
function rentLine(kind, rent, level) {
  if (kind === "street") return [level ? `With ${buildings(level)}` : "Rent", money(rent)];
  return [`Rent, owning ${level + 1}`, kind === "utility" ? `${rent} × roll` : money(rent)];
}

/** It stays current while it is open. */
export function createDeedDialog() {
  const body = element("div", { class: "boards-stack" });
  const close = element("button", { type: "button", class: "button", autofocus: "" }, "Close");
  const dialog = element(
    "dialog",
    { class: "boards-deed-dialog", "aria-label": "Square", closedby: "any" },
    body,
    close,
  );
  close.onclick = () => dialog.close();
  let position = 0;

  /** @param {Scene} scene */
  function draw(scene) {
    redraw(
      body,
      deedCard(scene, position),
      element("div", { class: "boards-buttons" }, ...managingButtons(scene, position)),
    );
  }

  /** @param {Scene} scene @param {number} chosen */
  function open(scene, chosen) {
    position = chosen;
    draw(scene);
    dialog.showModal();
  }

  return { dialog, draw, open };
}
