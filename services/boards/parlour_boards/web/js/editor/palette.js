/** The editor's side panels: the palette of tiles and cities to place, and the lists of groups and decks. */

import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { aside, button, row, swatch } from "./controls.js";
import { humanize, placementOf } from "./documents.js";
import { editCity } from "./forms/city.js";
import { editDeck, editGroup } from "./forms/sets.js";
import { editTile } from "./forms/tile.js";

/** @import { Draft } from "./draft.js" */
/** @import { EditorSelection } from "./selection.js" */

/** @param {string} title @param {string} detail @param {string} [colour] */
function face(title, detail, colour) {
  const caption = element("span", {}, element("bdi", {}, title), element("small", {}, detail));
  return element("span", { class: "face" }, swatch(colour), caption);
}

/**
 * @param {Draft} draft @param {HTMLElement} shown @param {string} key @param {string} title
 * @param {() => void} edit
 */
function entry(draft, shown, key, title, edit) {
  const attributes = { class: "button quiet", "aria-label": `Edit ${title}`, "data-key": `edit-${key}` };
  return element("li", {}, shown, draft.isMine ? button("Edit", edit, attributes) : "");
}

/**
 * @param {Draft} draft @param {string} title @param {string} noun @param {() => void} add
 * @param {Node[]} entries @param {string} whenEmpty
 */
function section(draft, title, noun, add, entries, whenEmpty) {
  const adder = draft.isMine ? button(`New ${noun}`, add, { "data-key": `new-${noun}` }) : "";
  return [
    row(element("h3", {}, title), adder),
    entries.length ? element("ul", { class: "pieces" }, ...entries) : aside(whenEmpty),
  ];
}

/** @param {Draft} draft @param {EditorSelection} selection */
export function palette(draft, selection) {
  const { cities, tiles, positions, groups, theme } = draft.design;
  const placed = new Set(positions.map((square) => square.city?.id));
  const displays = new Set(cities.map((city) => city.tile_id));

  /**
   * @param {"tile" | "city"} kind @param {{id: number, title: string}} piece @param {HTMLElement} shown
   * @param {() => void} edit
   */
  function placeable(kind, { id, title }, shown, edit) {
    if (!draft.isMine) return element("li", {}, shown);
    const held = { title, placement: placementOf(kind, id) };
    const attributes = { class: "piece", "data-key": `${kind}-${id}` };
    const handle = button(shown, () => selection.hold(held), attributes);
    handle.prepend(element("span", { class: "spoken" }, "Place "));
    selection.makeDraggable(handle, held);
    return entry(draft, handle, `${kind}-${id}`, title, edit);
  }

  const spareCities = cities
    .filter((city) => !placed.has(city.id))
    .map((city) => {
      const group = groups[city.color_group];
      const shown = face(city.title, `${group?.name ?? "No group"} · ${city.base_price}`, group?.color);
      return placeable("city", city, shown, () => editCity(draft, city));
    });
  const ownTiles = tiles
    .filter((tile) => !displays.has(tile.id))
    .map((tile) => {
      const uses = positions.filter((square) => square.tile?.id === tile.id).length;
      const detail = `${humanize(tile.tile_type)} · ${uses ? `on ${pluralize(uses, "square")}` : "not placed"}`;
      const shown = face(tile.title, detail, theme.tiles[tile.tile_type]?.color);
      return placeable("tile", tile, shown, () => editTile(draft, tile));
    });
  return [
    ...section(
      draft,
      "Cities",
      "city",
      () => editCity(draft),
      spareCities,
      "Cities that are off the board wait here.",
    ),
    ...section(draft, "Tiles", "tile", () => editTile(draft), ownTiles, "There are no tiles."),
  ];
}

/** @param {Draft} draft */
export function groupList(draft) {
  const entries = Object.entries(draft.design.groups).map(([key, { name, color }]) => {
    const count = draft.design.cities.filter((city) => city.color_group === key).length;
    const shown = face(name, count === 1 ? "1 city" : `${count} cities`, color);
    return entry(draft, shown, `group-${key}`, name, () => editGroup(draft, key));
  });
  return section(
    draft,
    "Groups",
    "group",
    () => editGroup(draft),
    entries,
    "A group is a set of cities in one colour.",
  );
}

/** @param {Draft} draft */
export function deckList(draft) {
  const entries = Object.entries(draft.design.decks).map(([name, cards]) => {
    const texts = element("ol", {}, ...cards.map((card) => element("li", { dir: "auto" }, card.text)));
    const summary = element("summary", {}, element("bdi", {}, name), ` · ${pluralize(cards.length, "card")}`);
    return entry(draft, element("details", {}, summary, texts), `deck-${name}`, name, () =>
      editDeck(draft, name),
    );
  });
  return section(draft, "Decks", "deck", () => editDeck(draft), entries, "There are no decks.");
}
