/** The form for a city. */

import { cityGroups } from "../groups.js";
import { follow, MONEY, number, record, TITLE, text, textArea } from "./fields.js";
import { groupField } from "./group-field.js";
import { openPiece } from "./pieces.js";
import { pathOf } from "./sets.js";

/** @import { City } from "../documents.js" */
/** @import { Draft } from "../draft.js" */

const USUAL_PRICE = 100;

/** 50 for a city that costs up to 120, and 50 more for each 100 above. @param {number} price */
const buildingCost = (price) => 50 * Math.max(1, Math.ceil((price - 20) / 100));

/**
 * Each figure's label, and its usual value for a price.
 * @type {Record<string, [string, (price: number) => number]>}
 */
const FIGURES = {
  mortgage_value: ["Mortgage", (price) => Math.floor(price / 2)],
  house_cost: ["House cost", buildingCost],
  hotel_cost: ["Hotel cost", buildingCost],
  rent_base: ["Rent", (price) => price / 10],
  rent_house_1: ["With 1 house", (price) => price / 2],
  rent_house_2: ["With 2 houses", (price) => price * 1.5],
  rent_house_3: ["With 3 houses", (price) => price * 3.5],
  rent_house_4: ["With 4 houses", (price) => price * 4.25],
  rent_hotel: ["With a hotel", (price) => price * 5],
};

/**
 * The price, and the figures that follow it. In a city with figures of its own, only a usual mortgage does.
 * @param {Record<string, unknown> | undefined} city
 */
function moneyFields(city) {
  const price = number("Price", city?.base_price ?? USUAL_PRICE, MONEY);
  const figures = Object.entries(FIGURES).map(([key, [label, formula]]) => {
    const usual = () => Math.min(Math.round(formula(price.read() ?? 0)), Number(MONEY.max));
    return { key, usual, field: number(label, city?.[key] ?? usual(), MONEY) };
  });
  const usualOnes = figures.filter(({ field, usual }) => field.read() === usual());
  for (const { key, field, usual } of usualOnes)
    if (usualOnes.length === figures.length || key === "mortgage_value") follow(price, field, usual);
  return { base_price: price, ...Object.fromEntries(figures.map(({ key, field }) => [key, field])) };
}

/** @param {Draft} draft @param {City} [city] @param {number} [position] Where a new city is put. */
export function editCity(draft, city, position) {
  const group = groupField(draft.design, city?.color_group, cityGroups(draft.design), "No group");
  const fields = record({
    title: text("Title", city?.title, { ...TITLE, class: "long" }),
    color_group: group,
    country: text("Country", city?.country, { maxlength: "200" }),
    ...moneyFields(city),
    description: textArea("Description", city?.description),
  });

  /** A city declares its new group under the key, which is not always the name that was asked for. */
  async function nameNewGroup() {
    const [key, name] = [group.read(), group.newName()];
    const declared = draft.design.groups[key];
    if (name && name !== key && declared)
      await draft.send("PUT", pathOf("group", key), { ...declared, name });
  }

  openPiece(draft, "city", fields, { piece: city, position, afterSaving: nameNewGroup });
}
