/** The marbles, and their journeys from hole to hole. */

import { disc, emblem, picture, svg } from "./svg.js";
import { readMarble } from "./view.js";

/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Board, Color, View } from "./view.js" */

/**
 * @typedef {object} Trip
 * @property {string} marble
 * @property {string} to
 * @property {number | null} [steps] Along the track. Without it the marble is lifted straight there.
 * @property {string} [from]
 */

const STEP_MS = 130;
// Shorter than a bot's usual pause, so that one move is over before the next begins.
const LONGEST_WALK_MS = 780;
const LIFT_MS = 380;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Color} color */
const glass = (color) => [
  disc({ x: 0, y: 0 }, 0.43, "shade"),
  disc({ x: -0.03, y: -0.04 }, 0.36, "glass"),
  svg("ellipse", { class: "glint", cy: -0.29, rx: 0.15, ry: 0.06, transform: "rotate(-38)" }),
  emblem(color, 0.38),
];

/** A marble to set among text. @param {Color} color */
export function marbleMark(color) {
  const mark = picture("jackaroo-mark", ...glass(color));
  mark.dataset.color = color;
  return mark;
}

/**
 * The cells between two that are `steps` apart, with the last, read off the board's own links.
 * @param {Board} board @param {Trip} trip @returns {string[]}
 */
export function route(board, { marble, from, to, steps }) {
  if (!from || !steps) return [to];
  const goal = to === "HOME" ? `home_${readMarble(marble).color}_4` : to;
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
const pose = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Marbles {
  layer = svg("g");
  /** Where each is drawn, or is on its way to. @type {Record<string, string>} */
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
      const parts = [disc({ x: 0.05, y: 0.09 }, 0.44, "shadow"), ...glass(color)];
      const piece = svg("g", { class: "marble", "data-marble": id, "data-color": color }, ...parts);
      this.#pieces.set(id, piece);
      this.layer.append(piece);
    }
  }

  /**
   * Puts every marble in its place at once, and then shows the trips that led there, one after another.
   * @param {Record<string, string>} positions @param {Trip[]} trips
   */
  show(positions, trips) {
    const now = { ...this.positions };
    /** @type {Map<string, {ms: number, transform: string}[]>} */
    const plans = new Map();
    /** @param {Trip} trip @param {number} ms When it sets off. @returns {number} When it arrives. */
    const plan = (trip, ms) => {
      const { marble, to } = trip;
      const origin = now[marble];
      // The first leg of a 7 has been shown already, while its second was being chosen.
      if (!origin || origin === to || (trip.from && trip.from !== origin)) return ms;
      let last = this.#geometry.place(marble, origin);
      const frames = plans.get(marble) ?? [{ ms: 0, transform: pose(last) }];
      frames.push({ ms, transform: pose(last) });
      const stops = route(this.#board, trip);
      const hop = trip.steps ? Math.min(STEP_MS, LONGEST_WALK_MS / stops.length) : LIFT_MS;
      for (const stop of stops) {
        const next = this.#geometry.place(marble, stop);
        const midway = { x: (last.x + next.x) / 2, y: (last.y + next.y) / 2 };
        frames.push({ ms: ms + hop / 2, transform: pose(midway, trip.steps ? 1.2 : 1.7) });
        ms += hop;
        frames.push({ ms, transform: pose(next) });
        last = next;
      }
      plans.set(marble, frames);
      now[marble] = to;
      return ms;
    };
    const end = trips.reduce((ms, trip) => plan(trip, ms), 0);

    for (const [marble, to] of Object.entries(positions)) {
      plan({ marble, to }, end);
      const piece = this.#pieces.get(marble);
      if (!piece) continue;
      piece.dataset.position = to;
      piece.style.transform = pose(this.#geometry.place(marble, to));
      const frames = plans.get(marble);
      const duration = frames?.at(-1)?.ms;
      if (!frames || !duration || stillness.matches) continue;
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
