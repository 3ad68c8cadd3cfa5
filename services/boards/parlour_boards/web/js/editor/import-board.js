/** A board as an import would store it, with everything marked that its file did not give. */

import { element } from "/static/js/dom.js";
import { createTrack } from "../track.js";
import { aside } from "./controls.js";
import { humanize } from "./documents.js";

/** @import { BoardDocument, Square } from "./documents.js" */

/** @typedef {{board: number, position: number, meanings: string[]}} FilledIn */

/** The table's columns: each heading, and the meanings whose defaults it shows. */
const COLUMNS = {
  Square: ["position"],
  Name: ["name"],
  Kind: ["type"],
  Group: ["group"],
  "Price or sum": ["price", "amount"],
  Mortgage: ["mortgage"],
  Rents: [
    "rent",
    "rent_1",
    "rent_2",
    "rent_3",
    "rent_4",
    "rent_hotel",
    "owned_1",
    "owned_2",
    "owned_3",
    "owned_4",
  ],
  House: ["house_cost"],
  Hotel: ["hotel_cost"],
};
/** A city's field for each meaning. */
const OF_CITY = {
  price: "base_price",
  mortgage: "mortgage_value",
  rent: "rent_base",
  rent_1: "rent_house_1",
  rent_2: "rent_house_2",
  rent_3: "rent_house_3",
  rent_4: "rent_house_4",
  rent_hotel: "rent_hotel",
  house_cost: "house_cost",
  hotel_cost: "hotel_cost",
};

/** What a square has, by meaning. @param {Square} square @returns {Record<string, unknown>} */
function valuesOf({ position, city, tile }) {
  if (city) {
    const sums = Object.entries(OF_CITY).map(([meaning, field]) => [meaning, Reflect.get(city, field)]);
    return {
      position,
      name: city.title,
      type: "Street",
      group: city.color_group || "none",
      ...Object.fromEntries(sums),
    };
  }
  const { kind, price, mortgage_value, rents, amount } = /** @type {Record<string, unknown>} */ (
    tile?.action ?? {}
  );
  const owned = Array.isArray(rents) ? rents.map((rent, n) => [`owned_${n + 1}`, rent]) : [];
  const type = humanize(String(kind ?? tile?.tile_type).replace("CUSTOM", "blank"));
  return {
    position,
    name: tile?.title,
    type,
    price,
    mortgage: mortgage_value,
    amount,
    ...Object.fromEntries(owned),
  };
}

/** @param {Square} square @param {string[]} filled */
function squareRow(square, filled) {
  const values = valuesOf(square);
  /** @param {string[]} meanings */
  function cell(meanings) {
    const shown = meanings.flatMap((meaning) => {
      const value = values[meaning] ?? undefined;
      if (!filled.includes(meaning))
        return value === undefined ? [] : [element("bdi", {}, String(value)), " "];
      return [
        element("mark", {}, String(value ?? "usual"), element("span", { class: "spoken" }, " (default)")),
        " ",
      ];
    });
    return element("td", {}, ...shown);
  }
  return element("tr", {}, ...Object.values(COLUMNS).map(cell));
}

/** @param {BoardDocument} design @param {FilledIn[]} defaults */
export function previewBoard(design, defaults) {
  const filled = new Map(defaults.map(({ position, meanings }) => [position, meanings]));
  const rows = new Map(
    design.positions.map((each) => [each.position, squareRow(each, filled.get(each.position) ?? [])]),
  );
  const picture = element("div");
  const layout = /** @type {Parameters<typeof createTrack>[1]} */ (/** @type {unknown} */ (design));
  createTrack(picture, layout, {
    onSelect: (position) => rows.get(position)?.scrollIntoView({ block: "nearest" }),
  });
  const headings = Object.keys(COLUMNS).map((heading) => element("th", { scope: "col" }, heading));
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows.values()),
  );
  return element(
    "section",
    { class: "import-board" },
    element("h3", { dir: "auto" }, design.board.name),
    filled.size
      ? aside("What is ", element("mark", {}, "marked"), " is a default: the file does not give it.")
      : "",
    element(
      "div",
      {},
      picture,
      element("div", { class: "import-table", tabindex: "0", role: "group", "aria-label": "Squares" }, table),
    ),
  );
}
