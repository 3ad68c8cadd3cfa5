/** Draws the marbles, and animates their movements from hole to hole. */

import { disc, emblem, inlineSvg, svg } from "./svg.js";
import { parseMarbleId } from "./view.js";

/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Board, Color, View } from "./view.js" */

/**
 * @typedef {object} Movement
 * @property {string} marble
 * @property {string} to
 * @property {number | null} [steps] Steps along the track. Without it, the marble jumps straight there.
 * @property {string} [from]
 */

const STEP_MS = 130;
// Shorter than a bot's usual pause, so that one move is over before the next begins.
const MAX_WALK_MS = 780;
const LIFT_MS = 380;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Color} color */
const marbleShapes = (color) => [
  disc({ x: 0, y: 0 }, 0.43, "shade"),
  disc({ x: -0.03, y: -0.04 }, 0.36, "glass"),
  svg("ellipse", { class: "glint", cy: -0.29, rx: 0.15, ry: 0.06, transform: "rotate(-38)" }),
  emblem(color, 0.38),
];

/** An inline marble icon, for use in text. @param {Color} color */
export function marbleMark(color) {
  const mark = inlineSvg("jackaroo-mark", ...marbleShapes(color));
  mark.dataset.color = color;
  return mark;
}

/**
 * The cells that a movement passes through, without the first and with the last, found by following the
 * board's links.
 * @param {Board} board @param {Movement} movement @returns {string[]}
 */
export function route(board, { marble, from, to, steps }) {
  if (!from || !steps) return [to];
  const goal = to === "HOME" ? `home_${parseMarbleId(marble).color}_4` : to;
  let walks = [[from]];
  const back = [from];
  for (let step = 0; step < steps; step++) {
    walks = walks.flatMap((walk) => (board[walk.at(-1) ?? ""]?.next ?? []).map((next) => [...walk, next]));
    back.push(board[back.at(-1) ?? ""]?.prev ?? "");
  }
  const cells = [...walks, back].find((walk) => walk.at(-1) === goal)?.slice(1) ?? [goal];
  return goal === to ? cells : [...cells, to];
}

/** @param {Point} point @param {number} scale */
const transformAt = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Marbles {
  layer = svg("g");
  /** Each marble's position, or its destination while it is animating. @type {Record<string, string>} */
  positions = {};
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  #geometry;
  #board;

  /** @param {Geometry} geometry @param {View} view */
  constructor(geometry, view) {
    this.#geometry = geometry;
    this.#board = view.board;
    for (const { id, color } of Object.values(view.marbles)) {
      const parts = [disc({ x: 0.05, y: 0.09 }, 0.44, "shadow"), ...marbleShapes(color)];
      const piece = svg("g", { class: "marble", "data-marble": id, "data-color": color }, ...parts);
      this.#pieces.set(id, piece);
      this.layer.append(piece);
    }
  }

  /**
   * Sets every marble's final position at once, then animates the movements that led there, one after
   * another.
   * @param {Record<string, string>} positions @param {Movement[]} movements
   */
  show(positions, movements) {
    const now = { ...this.positions };
    /** @type {Map<string, {ms: number, transform: string}[]>} */
    const plans = new Map();
    /** @param {Movement} movement @param {number} ms The start time. @returns {number} The end time. */
    const plan = (movement, ms) => {
      const { marble, to } = movement;
      const origin = now[marble];
      // Skip the first leg of a split 7, which was animated while the second leg was being chosen.
      if (!origin || origin === to || (movement.from && movement.from !== origin)) return ms;
      let last = this.#geometry.place(marble, origin);
      const frames = plans.get(marble) ?? [{ ms: 0, transform: transformAt(last) }];
      frames.push({ ms, transform: transformAt(last) });
      const stops = route(this.#board, movement);
      const hop = movement.steps ? Math.min(STEP_MS, MAX_WALK_MS / stops.length) : LIFT_MS;
      for (const stop of stops) {
        const next = this.#geometry.place(marble, stop);
        const midway = { x: (last.x + next.x) / 2, y: (last.y + next.y) / 2 };
        frames.push({ ms: ms + hop / 2, transform: transformAt(midway, movement.steps ? 1.2 : 1.7) });
        ms += hop;
        frames.push({ ms, transform: transformAt(next) });
        last = next;
      }
      plans.set(marble, frames);
      now[marble] = to;
      return ms;
    };
    const end = movements.reduce((ms, movement) => plan(movement, ms), 0);

    for (const [marble, to] of Object.entries(positions)) {
      plan({ marble, to }, end);
      const piece = this.#pieces.get(marble);
      if (!piece) continue;
      piece.dataset.position = to;
      piece.style.transform = transformAt(this.#geometry.place(marble, to));
      const frames = plans.get(marble);
      const duration = frames?.at(-1)?.ms;
      if (!frames || !duration || reducedMotion.matches) continue;
      this.layer.append(piece);
      for (const earlier of piece.getAnimations()) earlier.cancel();
      piece.animate(
        frames.map(({ ms, transform }) => ({ offset: ms / duration, transform })),
        duration,
      );
    }
    this.positions = positions;
  }
}
