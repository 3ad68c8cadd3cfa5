/** The response types of the routes under /api/v1/boards, and accessors for them. */

import { api } from "/static/js/api.js";

/**
 * @typedef {{type: string} & Record<string, unknown>} Action
 * @typedef {{id: number, title: string, description: string, tile_type: string, action: Action | null}} Tile
 * @typedef {{id: number, tile_id: number, title: string, description: string, country: string,
 *   color_group: string, base_price: number}} City
 * @typedef {{position: number, tile?: Tile, city?: City, override_action: Action | null}} Square
 * @typedef {{tile_id: number | null, city_id: number | null, override_action: Action | null}} Placement
 * @typedef {{name: string, tiles: Record<string, {color: string, description: string}>}} Theme
 * @typedef {{templates: Record<string, Summary>, themes: Theme[]}} Catalogue
 */

/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} name
 * @property {string} description
 * @property {string} theme
 * @property {number} size
 * @property {number} track_length
 * @property {string | null} owner_id
 */

/**
 * @typedef {object} BoardDocument
 * @property {Summary} board
 * @property {number} version
 * @property {Square[]} positions
 * @property {Tile[]} tiles
 * @property {City[]} cities
 * @property {Record<string, {name: string, color: string}>} groups
 * @property {Record<string, {text: string, action: Action}[]>} decks
 * @property {Theme} theme
 */

export const BOARDS = "/api/v1/boards";

/** @template Answer @param {string} path @param {Record<string, string>} [query] */
export async function read(path, query = {}) {
  return /** @type {Answer} */ (await api("GET", BOARDS + path, { query }));
}

/** @param {BoardDocument} design @param {number} position */
export function squareAt(design, position) {
  return design.positions.find((square) => square.position === position);
}

/** @param {BoardDocument} design @param {number} position */
export function titleAt(design, position) {
  const square = squareAt(design, position);
  return (square?.city ?? square?.tile)?.title ?? "Empty";
}

/** @param {BoardDocument} design @param {number} position @returns {Placement | null} */
export function placementAt(design, position) {
  const square = squareAt(design, position);
  if (!square) return null;
  const { tile, city, override_action } = square;
  return { tile_id: city ? null : (tile?.id ?? null), city_id: city?.id ?? null, override_action };
}

/** @param {"tile" | "city"} kind @param {number} id @returns {Placement} */
export function placementOf(kind, id) {
  return {
    tile_id: kind === "tile" ? id : null,
    city_id: kind === "city" ? id : null,
    override_action: null,
  };
}

/** Turns a constant into a label: GO_TO_JAIL becomes "Go to jail". @param {string} name */
export function humanize(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
}
