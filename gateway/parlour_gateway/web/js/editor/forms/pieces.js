/** The forms for cities, tiles and one square's own action. */

import { inWords } from "../documents.js";
import { ACTIONS, actionField } from "./action.js";
import { openForm } from "./dialog.js";
import { choice, MONEY, number, prose, record, suggested, TITLE, text } from "./fields.js";

/** @import { City, Filling, Tile } from "../documents.js" */
/** @import { Draft } from "../draft.js" */
/** @typedef {(filling: Filling) => void} OnMade */

const SUMS = {
  base_price: "Price",
  mortgage_value: "Mortgage",
  house_cost: "House cost",
  hotel_cost: "Hotel cost",
  rent_base: "Rent",
  rent_house_1: "With 1 house",
  rent_house_2: "With 2 houses",
  rent_house_3: "With 3 houses",
  rent_house_4: "With 4 houses",
  rent_hotel: "With a hotel",
};

/** @param {"tile" | "city"} kind @param {number} id @returns {Filling} */
export function fillingOf(kind, id) {
  return {
    tile_id: kind === "tile" ? id : null,
    city_id: kind === "city" ? id : null,
    override_action: null,
  };
}

/**
 * @param {Draft} draft @param {"tile" | "city"} kind @param {number | undefined} id
 * @param {ReturnType<typeof record>} fields @param {OnMade} [onMade]
 */
function openPiece(draft, kind, id, fields, onMade) {
  const path = kind === "city" ? "/cities" : "/tiles";
  if (id === undefined) {
    const save = async () => {
      const made = /** @type {{id: number}} */ (await draft.change("POST", path, fields.read()));
      onMade?.(fillingOf(kind, made.id));
    };
    openForm(`New ${kind}`, fields.node, { save });
  } else {
    const changes = changesIn(fields);
    openForm(`Edit ${kind}`, fields.node, {
      save: () => draft.change("PATCH", `${path}/${id}`, changes()),
      remove: () => draft.change("DELETE", `${path}/${id}`),
    });
  }
}

/** Gives a reader of what was altered, so that a save leaves the rest alone. @param {ReturnType<typeof record>} fields */
export function changesIn(fields) {
  const before = fields.read();
  return () =>
    Object.fromEntries(
      Object.entries(fields.read()).filter(
        ([key, now]) => JSON.stringify(now) !== JSON.stringify(before[key]),
      ),
    );
}

/** @param {Draft} draft @param {City} [city] @param {OnMade} [onMade] */
export function editCity(draft, city, onMade) {
  /** @type {Record<string, unknown>} */
  const was = { ...city };
  const limits = city ? MONEY : { min: MONEY.min, max: MONEY.max, placeholder: "Usual" };
  const fields = record({
    title: text("Title", was.title, { ...TITLE, class: "long" }),
    color_group: suggested("Group", was.color_group, Object.keys(draft.design.groups), { maxlength: "80" }),
    country: text("Country", was.country, { maxlength: "200" }),
    ...Object.fromEntries(Object.entries(SUMS).map(([key, label]) => [key, number(label, was[key], limits)])),
    description: prose("Description", was.description),
  });
  openPiece(draft, "city", city?.id, fields, onMade);
}

/** @param {Draft} draft @param {Tile} [tile] @param {OnMade} [onMade] */
export function editTile(draft, tile, onMade) {
  const types = Object.fromEntries(
    Object.keys(draft.design.theme.tiles).map((type) => [type, inWords(type)]),
  );
  const fields = record({
    title: text("Title", tile?.title, TITLE),
    tile_type: choice("Type", tile?.tile_type ?? "CUSTOM", types),
    action: actionField(draft.design, "Action", tile?.action, { "": "What its type does", ...ACTIONS }),
    description: prose("Description", tile?.description),
  });
  openPiece(draft, "tile", tile?.id, fields, onMade);
}

/** @param {Draft} draft @param {Filling} filling @param {(filling: Filling) => Promise<unknown>} refill */
export function editOverride(draft, filling, refill) {
  const options = { "": "Nothing of its own", ...ACTIONS };
  const action = actionField(draft.design, "Action", filling.override_action, options);
  openForm("Action on this square only", action.node, {
    save: () =>
      refill({ ...filling, override_action: /** @type {Filling["override_action"]} */ (action.read()) }),
  });
}
