/** A square's detail card: a property's terms and owner, or what any other square does. */

import { element } from "/static/js/dom.js";
import { propertyButtons, redraw } from "./controls.js";
import { buildings, partyName, propertyStatus, sentence } from "./format.js";
import { describeSquare, money } from "./layout.js";
import { holdingAt } from "./view.js";

/** @typedef {import("./view.js").RenderContext} RenderContext */

/** A sample of a square's colour. @param {RenderContext} context @param {number} position */
export function swatch({ layout }, position) {
  const { group, look } = describeSquare(layout, position);
  const sample = element("span", { class: "boards-swatch", title: group?.name ?? "" });
  sample.style.background = group?.color ?? look?.color ?? "";
  return sample;
}

/** @param {RenderContext} context @param {number} position */
export function deedCard(context, position) {
  const { title, description, group, deed, tax } = describeSquare(context.layout, position);
  const held = holdingAt(context.view, position);
  const card = element(
    "article",
    { class: "boards-deed" },
    swatch(context, position),
    element("h3", { dir: "auto" }, title),
  );
  for (const note of [group?.name, description, tax !== undefined && `Landing here costs ${money(tax)}.`])
    if (note) card.append(element("p", { dir: "auto" }, note));
  if (!deed) return card;
  const terms = [
    ["Price", money(deed.price)],
    ...deed.rents.map((rent, level) => rentLine(deed.kind, rent, level)),
  ];
  if (deed.kind === "street")
    terms.push(["Cost of a house", money(deed.house_cost)], ["Cost of a hotel", money(deed.hotel_cost)]);
  if (context.view.rules.mortgages) terms.push(["Mortgage value", money(deed.mortgage_value)]);
  const rows = terms.map(([term = "", sum = ""]) =>
    element("div", {}, element("dt", {}, term), element("dd", {}, sum)),
  );
  card.append(element("dl", {}, ...rows));
  if (held)
    card.append(
      element(
        "p",
        {},
        sentence`Owned by ${partyName(context, held.owner)}${propertyStatus(held) && ` · ${propertyStatus(held)}`}`,
      ),
    );
  return card;
}

/** @param {string} kind @param {number} rent @param {number} level */
function rentLine(kind, rent, level) {
  if (kind === "street") return [level ? `Rent with ${buildings(level)}` : "Rent", money(rent)];
  return [`Rent, owning ${level + 1}`, kind === "utility" ? `${rent} × roll` : money(rent)];
}

/** The dialog that shows a square's card. It keeps updating while it is open. */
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

  /** @param {RenderContext} context */
  function draw(context) {
    redraw(
      body,
      deedCard(context, position),
      element("div", { class: "boards-buttons" }, ...propertyButtons(context, position)),
    );
  }

  /** @param {RenderContext} context @param {number} chosen */
  function open(context, chosen) {
    position = chosen;
    draw(context);
    dialog.showModal();
  }

  return { dialog, draw, open };
}
