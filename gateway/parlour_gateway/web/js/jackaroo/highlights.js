/** Rings on the marbles that may move, and the ways and targets of the one that is picked. */

import { route } from "./marbles.js";
import { disc, svg } from "./svg.js";
import { tripFor } from "./trips.js";
import { readMarble } from "./view.js";

/** @import { Choice } from "./choice.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Steps } from "./options.js" */
/** @import { Board } from "./view.js" */

const CENTRE = { x: 0, y: 0 };

/** @param {Point} at @param {Record<string, string>} attributes @param {SVGElement[]} shapes */
const placed = ({ x, y }, attributes, ...shapes) =>
  svg("g", { ...attributes, transform: `translate(${x} ${y})` }, ...shapes);

/** The number that the buttons call a marble by. @param {string} marble */
const tag = (marble) =>
  placed(
    { x: 0.42, y: -0.42 },
    { class: "tag" },
    disc(CENTRE, 0.27, ""),
    svg("text", {}, String(readMarble(marble).number + 1)),
  );

/**
 * @param {Geometry} geometry @param {Board} board @param {Record<string, string>} positions
 * @param {Choice} choice @param {Steps} steps
 */
export function highlights(geometry, board, positions, choice, steps) {
  const { marble: picked, targets, movable } = choice;
  /** @param {string} marble */
  const placeOf = (marble) => geometry.place(marble, positions[marble] ?? "BASE");
  // Wider than a finger's tip, and under all the rings, so that it never takes a neighbour's tap.
  /** @type {SVGElement[]} */
  const margins = [];
  /** @param {Point} at @param {Record<string, string>} attributes @param {() => void} run @param {SVGElement[]} shapes */
  const spot = (at, attributes, run, ...shapes) => {
    const margin = disc(at, 1.1, "margin");
    const made = placed(at, attributes, disc(CENTRE, 0.5, "rim"), disc(CENTRE, 0.5, "halo"), ...shapes);
    margin.onclick = made.onclick = run;
    margins.push(margin);
    return made;
  };

  const rings = movable.map((marble) => {
    const attributes = { class: marble === picked ? "movable picked" : "movable", "data-movable": marble };
    const tags = positions[marble] === "BASE" ? [] : [tag(marble)];
    return spot(placeOf(marble), attributes, () => steps.marble(marble), ...tags);
  });
  const ways = targets
    .filter(({ stepsUsed }) => stepsUsed)
    .map((move) => {
      const trip = tripFor(move, positions);
      const points = route(board, trip).map((cell) => geometry.cell(cell));
      return points.slice(0, -1).map((point) => disc(point, 0.12, "way"));
    });
  const crosses = [...new Set(targets.flatMap(({ killedMarbleIds = [] }) => killedMarbleIds))].map((marble) =>
    placed(placeOf(marble), { class: "doomed" }, svg("path", { d: "M-.3-.3.3.3M.3-.3-.3.3" })),
  );
  const ends = targets.map((move) => {
    const { targetPosition: cell = "", stepsUsed, swapTargetMarbleId: other } = move;
    const isTaken = Object.values(positions).includes(cell);
    const label = other ? [tag(other)] : isTaken ? [] : [svg("text", {}, String(stepsUsed ?? "+"))];
    const attributes = { class: isTaken ? "target taken" : "target", "data-target": cell };
    return spot(geometry.cell(cell), attributes, () => steps.target(move), ...label);
  });
  return [...margins, ...ways.flat(), ...crosses, ...rings, ...ends];
}
