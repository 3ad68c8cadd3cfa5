/** Move highlights: rings on the marbles that can move, and the paths and targets of the picked marble. */

import { route } from "./marbles.js";
import { movementFor } from "./movements.js";
import { disc, svg } from "./svg.js";
import { parseMarbleId } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/** @import { TurnHandlers } from "./options.js" */
/** @import { Board } from "./view.js" */

const CENTRE = { x: 0, y: 0 };
// Targets that are closer than this many steps lie under one fingertip.
const FINGERTIP = 2.5;

const isTouch = matchMedia("(pointer: coarse)");

/** @param {Point} at @param {Record<string, string>} attributes @param {SVGElement[]} shapes */
const placed = ({ x, y }, attributes, ...shapes) =>
  svg("g", { ...attributes, transform: `translate(${x} ${y})` }, ...shapes);

/** A badge with the marble's number, as the option buttons name it. @param {string} marble */
const tag = (marble) =>
  placed(
    { x: 0.42, y: -0.42 },
    { class: "tag" },
    disc(CENTRE, 0.27, ""),
    svg("text", {}, String(parseMarbleId(marble).number + 1)),
  );

/**
 * @param {Geometry} geometry @param {Board} board @param {Record<string, string>} positions
 * @param {TurnBuilder} builder @param {TurnHandlers} handlers
 */
export function highlights(geometry, board, positions, builder, handlers) {
  const { marble: picked, targets, movable } = builder;
  /** @param {string} marble */
  const placeOf = (marble) => geometry.place(marble, positions[marble] ?? "BASE");
  // Hit areas are wider than a fingertip. They lie under all the rings, so that none steals a tap from a
  // neighbour.
  /** @type {SVGElement[]} */
  const hitAreas = [];
  /**
   * @param {Point} at @param {Record<string, string>} attributes @param {() => void} run
   * @param {SVGElement[]} shapes
   */
  const clickTarget = (at, attributes, run, ...shapes) => {
    const hitArea = disc(at, 1.1, "margin");
    const made = placed(at, attributes, disc(CENTRE, 0.5, "rim"), disc(CENTRE, 0.5, "halo"), ...shapes);
    hitArea.onclick = made.onclick = run;
    hitAreas.push(hitArea);
    return made;
  };

  const rings = movable.map((marble) => {
    const attributes = { class: marble === picked ? "movable picked" : "movable", "data-movable": marble };
    const tags = positions[marble] === "BASE" ? [] : [tag(marble)];
    return clickTarget(placeOf(marble), attributes, () => handlers.marble(marble), ...tags);
  });
  const paths = targets
    .filter(({ stepsUsed }) => stepsUsed)
    .map((move) => {
      const movement = movementFor(move, positions);
      const points = route(board, movement).map((cell) => geometry.cell(cell));
      return points.slice(0, -1).map((point) => disc(point, 0.12, "way"));
    });
  const crosses = [...new Set(targets.flatMap(({ killedMarbleIds = [] }) => killedMarbleIds))].map((marble) =>
    placed(placeOf(marble), { class: "doomed" }, svg("path", { d: "M-.3-.3.3.3M.3-.3-.3.3" })),
  );
  const ends = targets.map((move) => {
    const { targetPosition: cell = "", stepsUsed, swapTargetMarbleId: other } = move;
    const isTaken = Object.values(positions).includes(cell);
    const label = other ? [tag(other)] : isTaken ? [] : [svg("text", {}, String(stepsUsed ?? "+"))];
    const looks = ["target", isTaken && "taken", move === builder.aim && "picked"];
    const attributes = { class: looks.filter(Boolean).join(" "), "data-target": cell };
    const at = geometry.cell(cell);
    const isCrowded = targets.some((rival) => {
      const { x, y } = geometry.cell(rival.targetPosition ?? "");
      return rival !== move && Math.hypot(x - at.x, y - at.y) < FINGERTIP;
    });
    const run = isTouch.matches && isCrowded && move !== builder.aim ? handlers.aim : handlers.target;
    return clickTarget(at, attributes, () => run(move), ...label);
  });
  return [...hitAreas, ...paths.flat(), ...crosses, ...rings, ...ends];
}
