/** The choosers that say what a file's columns and types mean. A mapping is a list of `meaning:target`. */

import { element } from "/static/js/dom.js";
import { humanize } from "./documents.js";

/**
 * @typedef {{number: number, heading: string, meaning: string | null, how: string, samples: string[]}} Column
 * @typedef {{columns: Column[], types: {value: string, kind: string | null}[], sheets: string[],
 *   header: string | null}} Reading
 * @typedef {(mapping: string[]) => unknown} OnChange
 */

/** @type {Record<string, string>} */
export const MEANINGS = {
  ignore: "Not used",
  name: "Name",
  type: "Type",
  position: "Position",
  group: "Group",
  price: "Price",
  mortgage: "Mortgage value",
  rent: "Rent",
  rent_1: "Rent, 1 house",
  rent_2: "Rent, 2 houses",
  rent_3: "Rent, 3 houses",
  rent_4: "Rent, 4 houses",
  rent_hotel: "Rent, hotel",
  set_rent: "Rent, full set",
  rents: "Rents, from no house",
  house_rents: "Rents, from 1 house",
  owned_1: "Rent, 1 owned",
  owned_2: "Rent, 2 owned",
  owned_3: "Rent, 3 owned",
  owned_4: "Rent, 4 owned",
  house_cost: "House cost",
  hotel_cost: "Hotel cost",
  amount: "Tax or salary",
  color: "Colour",
  country: "Country",
  description: "Description",
  action: "Action",
  id: "Id",
};
const KINDS = "street station utility start jail go_to_jail parking vacation chance treasure tax blank".split(
  " ",
);

/**
 * @param {string} name @param {[string, string][]} choices @param {string} chosen The blank asks for a choice.
 * @param {(value: string) => unknown} onChoose
 */
function chooser(name, choices, chosen, onChoose) {
  const options = choices.map(([value, text]) => element("option", { value }, text));
  const select = element("select", { "aria-label": name, "data-key": name }, ...options);
  if (!choices.some(([value]) => value === chosen)) {
    select.prepend(element("option", { value: chosen, disabled: "" }, chosen ? humanize(chosen) : "Choose…"));
    select.classList.toggle("unclear", !chosen);
  }
  select.value = chosen;
  select.onchange = () => onChoose(select.value);
  return select;
}

/** @param {string} entry */
function parts(entry) {
  const colon = entry.indexOf(":");
  return { meaning: entry.slice(0, colon), target: entry.slice(colon + 1) };
}

/** @param {Column[]} columns @param {string[]} mapping @param {OnChange} onChange */
function columnTable(columns, mapping, onChange) {
  /** @param {Column} column */
  function head({ number, heading, meaning, how }) {
    const targets = [heading, String(number), `#${number}`];
    const others = mapping.filter(
      (entry) => !(parts(entry).meaning in MEANINGS && targets.includes(parts(entry).target)),
    );
    const title = heading || `Column ${number}`;
    const select = chooser(
      `Meaning of ${heading ? `column ${number}, ${heading}` : `column ${number}`}`,
      Object.entries(MEANINGS),
      meaning ?? (how === "unclear" ? "" : "ignore"),
      (chosen) => onChange([...others, `${chosen}:#${number}`]),
    );
    return element("th", { scope: "col" }, select, element("bdi", {}, title));
  }

  const depth = Math.max(...columns.map(({ samples }) => samples.length));
  const rows = Array.from({ length: depth }, (_, n) =>
    element("tr", {}, ...columns.map(({ samples }) => element("td", { dir: "auto" }, samples[n] ?? ""))),
  );
  return element(
    "div",
    { class: "import-table" },
    element(
      "table",
      {},
      element("caption", {}, "The file's columns, with some of their values"),
      element("thead", {}, element("tr", {}, ...columns.map(head))),
      element("tbody", {}, ...rows),
    ),
  );
}

/** @param {Reading} reading @param {string[]} mapping @param {OnChange} onChange */
export function mappingChoosers({ columns, types, sheets, header }, mapping, onChange) {
  /** @param {string} text @param {HTMLElement} control */
  const labelled = (text, control) => element("label", {}, element("bdi", {}, text), control);
  /** @param {string} name */
  const setting = (name) => mapping.map(parts).find(({ meaning }) => meaning === name)?.target;

  const settings = [];
  if (sheets.length > 1) {
    /** @type {[string, string][]} */
    const choices = sheets.map((sheet) => [sheet, sheet]);
    const chosen = setting("sheet") ?? "";
    settings.push(
      labelled(
        "Sheet",
        chooser("Sheet", choices, chosen, (sheet) => onChange([`sheet:${sheet}`])),
      ),
    );
  }
  if (header !== null) {
    const rows = new Set([header, "none", "1", "2", "3", "4", "5", "1-2", "2-3"].filter(Boolean));
    /** @type {[string, string][]} */
    const choices = [...rows].map((rows) => [
      rows,
      rows === "none" ? "None" : `Row ${rows.replace("-", " and ")}`,
    ]);
    const sheet = mapping.filter((entry) => parts(entry).meaning === "sheet");
    const select = chooser("Header", choices, header, (rows) => onChange([...sheet, `header:${rows}`]));
    settings.push(labelled("Header", select));
  }
  const kinds = types.map(({ value, kind }) => {
    const others = mapping.filter(
      (entry) => !(KINDS.includes(parts(entry).meaning) && parts(entry).target === value),
    );
    /** @type {[string, string][]} */
    const choices = KINDS.map((each) => [each, humanize(each)]);
    return labelled(
      value,
      chooser(`Kind of ${value}`, choices, kind ?? "", (chosen) =>
        onChange([...others, `${chosen}:${value}`]),
      ),
    );
  });
  return [
    settings.length ? element("div", { class: "import-choices" }, ...settings) : "",
    columns.length ? columnTable(columns, mapping, onChange) : "",
    kinds.length
      ? element("fieldset", { class: "import-choices" }, element("legend", {}, "Kinds of square"), ...kinds)
      : "",
  ];
}
