/** A board as the API describes it, and what its squares are called. */

/**
 * @typedef {{title: string, description: string, tile_type: string}} Tile
 * @typedef {{title: string, description: string, color_group: string, base_price: number}} City
 * @typedef {{position: number, tile?: Tile, city?: City}} Square
 * @typedef {{color: string, icon: string, description: string}} Look
 * @typedef {{name: string, background: string, ink: string, tiles: Record<string, Look>}} Theme
 */

/**
 * @typedef {object} Deed
 * @property {number} position
 * @property {"street" | "station" | "utility"} kind
 * @property {string} group
 * @property {number} price
 * @property {number} mortgage_value
 * @property {number[]} rents
 * @property {number} house_cost
 * @property {number} hotel_cost
 * @property {number} [lift_cost]
 */

/**
 * @typedef {object} Layout
 * @property {{name: string, track_length: number}} board
 * @property {Square[]} positions
 * @property {Record<string, {name: string, color: string}>} groups
 * @property {Theme} theme
 * @property {Deed[]} [deeds] Only a game's board has this and the two below.
 * @property {number} [jail_fine]
 * @property {Record<number, number>} [taxes]
 */

/** @param {Layout} layout @param {number} position */
export function describeSquare(layout, position) {
  const { tile, city } = layout.positions.find((square) => square.position === position) ?? {};
  const deed = layout.deeds?.find((terms) => terms.position === position);
  const look = layout.theme.tiles[tile?.tile_type ?? "CUSTOM"];
  // A group may be called anything, "constructor" included.
  const grouped = city && Object.hasOwn(layout.groups, city.color_group);
  return {
    title: (city ?? tile)?.title ?? `Square ${position}`,
    description: (city ?? tile)?.description || (tile && look?.description) || "",
    type: city ? "CITY" : (tile?.tile_type ?? "EMPTY"),
    group: grouped ? layout.groups[city.color_group] : undefined,
    price: deed?.price ?? city?.base_price,
    tax: layout.taxes?.[position],
    deed,
    look,
  };
}

/** @param {number} amount */
export function money(amount) {
  return `$${amount.toLocaleString("en")}`;
}
