/** The forms for cities, tiles, and the action override of a single square. */

import { humanize } from "../documents.js";
import { ACTIONS, actionField } from "./action.js";
import { openForm } from "./dialog.js";
import { autocomplete, dropdown, MONEY, number, record, TITLE, text, textArea } from "./fields.js";

/** @import { City, Placement, Tile } from "../documents.js" */
/** @import { Draft } from "../draft.js" */
/** @typedef {(placement: Placement) => void} OnCreated */

const MONEY_FIELDS = {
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

/** @param {"tile" | "city"} kind @param {number} id @returns {Placement} */
export function placementOf(kind, id) {
  return {
    tile_id: kind === "tile" ? id : null,
    city_id: kind === "city" ? id : null,
    override_action: null,
  };
}

/**
 * @param {Draft} draft @param {"tile" | "city"} kind @param {number | undefined} id
 * @param {ReturnType<typeof record>} fields @param {OnCreated} [onCreated]
 */
function openPiece(draft, kind, id, fields, onCreated) {
  const path = kind === "city" ? "/cities" : "/tiles";
  if (id === undefined) {
    const save = async () => {
      const made = /** @type {{id: number}} */ (await draft.change("POST", path, fields.read()));
      onCreated?.(placementOf(kind, made.id));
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

/**
 * Returns a function that reads only the changed fields, so that a save leaves the others alone.
 * @param {ReturnType<typeof record>} fields
 */
export function changesIn(fields) {
  const before = fields.read();
  return () =>
    Object.fromEntries(
      Object.entries(fields.read()).filter(
        ([key, now]) => JSON.stringify(now) !== JSON.stringify(before[key]),
      ),
    );
}

/** @param {Draft} draft @param {City} [city] @param {OnCreated} [onCreated] */
export function editCity(draft, city, onCreated) {
  /** @type {Record<string, unknown>} */
  const initial = { ...city };
  const limits = city ? MONEY : { min: MONEY.min, max: MONEY.max, placeholder: "Usual" };
  const fields = record({
    title: text("Title", initial.title, { ...TITLE, class: "long" }),
    color_group: autocomplete("Group", initial.color_group, Object.keys(draft.design.groups), {
      maxlength: "80",
    }),
    country: text("Country", initial.country, { maxlength: "200" }),
    ...Object.fromEntries(
      Object.entries(MONEY_FIELDS).map(([key, label]) => [key, number(label, initial[key], limits)]),
    ),
    description: textArea("Description", initial.description),
  });
  openPiece(draft, "city", city?.id, fields, onCreated);
}

/** @param {Draft} draft @param {Tile} [tile] @param {OnCreated} [onCreated] */
export function editTile(draft, tile, onCreated) {
  const types = Object.fromEntries(
    Object.keys(draft.design.theme.tiles).map((type) => [type, humanize(type)]),
  );
  const fields = record({
    title: text("Title", tile?.title, TITLE),
    tile_type: dropdown("Type", tile?.tile_type ?? "CUSTOM", types),
    action: actionField(draft.design, "Action", tile?.action, { "": "What its type does", ...ACTIONS }),
    description: textArea("Description", tile?.description),
  });
  openPiece(draft, "tile", tile?.id, fields, onCreated);
}

/**
 * @param {Draft} draft @param {Placement} placement
 * @param {(placement: Placement) => Promise<unknown>} setPlacement
 */
export function editOverride(draft, placement, setPlacement) {
  const options = { "": "Nothing of its own", ...ACTIONS };
  const action = actionField(draft.design, "Action", placement.override_action, options);
  openForm("Action on this square only", action.node, {
    save: () =>
      setPlacement({
        ...placement,
        override_action: /** @type {Placement["override_action"]} */ (action.read()),
      }),
  });
}
