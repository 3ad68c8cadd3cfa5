/** The board's coordinates. One unit is one step along the ring, and the origin is the centre. */

import { COLORS, parseMarbleId } from "./view.js";

/** @import { Board, Color } from "./view.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * The cross's dimensions, in steps: half the tip of an arm, an arm's side, and the slant between two arms.
 */
const CROSSES = { quick: { tip: 1, side: 4, slant: 3 }, classic: { tip: 2, side: 5, slant: 5 } };

/** @param {Point} from @param {Point} to @param {number} steps */
const stepsAlong = (from, to, steps) =>
  Array.from({ length: steps }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));

export class Geometry {
  /** Clockwise from red's start. @type {Point[]} */
  ring;
  /** @type {Map<string, Point>} */
  #cells = new Map();
  #bottom;
  #tip;

  /** @param {keyof typeof CROSSES} ruleset @param {Board} board @param {Color} bottom */
  constructor(ruleset, board, bottom) {
    const { tip, side, slant } = CROSSES[ruleset];
    const root = tip + slant * Math.SQRT1_2;
    this.reach = root + side;
    this.edge = this.reach + 1.15;
    this.hasHome = ruleset === "quick";
    this.#bottom = COLORS.indexOf(bottom);
    this.#tip = tip;

    const quarter = [
      ...stepsAlong({ x: -tip, y: this.reach }, { x: -tip, y: root }, side),
      ...stepsAlong({ x: -tip, y: root }, { x: -root, y: tip }, slant),
      ...stepsAlong({ x: -root, y: tip }, { x: -this.reach, y: tip }, side),
      ...stepsAlong({ x: -this.reach, y: tip }, { x: -this.reach, y: -tip }, 2 * tip),
    ];
    this.ring = COLORS.flatMap((color) => quarter.map((point) => this.rotated(color, point)));
    for (const id of Object.keys(board)) {
      const [area, first, depth] = id.split("_");
      const point =
        area === "node"
          ? this.ring[Number(first)]
          : this.rotated(/** @type {Color} */ (first), { x: 0, y: this.reach - Number(depth) });
      if (point) this.#cells.set(id, point);
    }
  }

  /** The number of clockwise quarter turns from the bottom seat to this colour's. @param {Color} color */
  quarters(color) {
    return (COLORS.indexOf(color) - this.#bottom + 4) % 4;
  }

  /**
   * Rotates a point from the bottom seat's quarter of the board to this colour's.
   * @param {Color} color @param {Point} point
   */
  rotated(color, { x, y }) {
    for (let turn = 0; turn < this.quarters(color); turn++) [x, y] = [-y, x];
    return { x, y };
  }

  /** @param {string} id */
  cell(id) {
    const point = this.#cells.get(id);
    if (!point) throw new RangeError(`The board has no cell ${id}`);
    return point;
  }

  /**
   * The positions of a colour's name plate, base and home. They are mirrored rather than rotated, so that
   * text stays upright.
   * @param {Color} color
   */
  corner(color) {
    const side = this.rotated(color, { x: -1, y: 1 });
    const middle = (this.#tip + this.edge) / 2 + 0.1;
    /** @param {number} x @param {number} y */
    const at = (x, y) => ({ x: x * side.x, y: y * side.y });
    return {
      plate: at(middle, this.edge * 0.84),
      base: this.hasHome ? at(middle - 1.4, 4.35) : at(middle, 6.2),
      home: at(middle + 1.4, 4.35),
    };
  }

  /** @param {string} marble @param {string} position A cell, BASE or HOME. @returns {Point} */
  place(marble, position) {
    if (position !== "BASE" && position !== "HOME") return this.cell(position);
    const { color, number } = parseMarbleId(marble);
    const dish = this.corner(color)[position === "BASE" ? "base" : "home"];
    return { x: dish.x + (number % 2) - 0.5, y: dish.y + Math.floor(number / 2) - 0.5 };
  }
}
