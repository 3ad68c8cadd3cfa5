/** The static board, which never changes during play: the wood, the ring, the lanes and the dishes. */

import { disc, emblem, outline, svg } from "./svg.js";
import { COLORS } from "./view.js";

/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Color, View } from "./view.js" */

const HOLE = 0.33;

/**
 * The wood grain. It looks irregular but is deterministic, so it is the same on every visit.
 * @param {number} edge
 */
function grain(edge) {
  const lines = Array.from({ length: 46 }, (_, line) => {
    const y = edge * ((line + Math.sin(line * 2.4) * 0.6) / 22.5 - 1);
    const sway = edge * 0.07 * Math.sin(line * 0.33);
    return svg("path", {
      d: `M${-edge} ${y}C${-edge / 3} ${y + sway} ${edge / 4} ${y - 1.6 * sway} ${edge} ${y + sway / 2}`,
      "stroke-width": edge * (0.002 + 0.014 * Math.sin(line * 1.7) ** 6),
    });
  });
  return svg("g", { class: "grain" }, ...lines);
}

/** @param {Geometry} geometry @param {Color} color @param {"BASE" | "HOME"} position */
function dish(geometry, color, position) {
  const { x, y } = geometry.corner(color)[position === "BASE" ? "base" : "home"];
  const rx = position === "BASE" ? 0.75 : 0.2;
  return svg(
    "g",
    {},
    svg("rect", {
      class: `dish ${position.toLowerCase()}`,
      x: x - 1.15,
      y: y - 1.15,
      width: 2.3,
      height: 2.3,
      rx,
    }),
    ...[0, 1, 2, 3].map((number) => disc(geometry.place(`${color}_m_${number}`, position), HOLE, "hole")),
    svg("text", { class: "carving", x, y: y - Math.sign(y) * 1.52 }, position),
  );
}

/** A colour's start, lane and dishes. @param {Geometry} geometry @param {View} view @param {Color} color */
function playerArea(geometry, view, color) {
  const isPlayed = view.players.some((player) => player.color === color);
  const cells = Object.values(view.board);
  const lane = cells.filter(({ id }) => id.startsWith(`home_${color}`)).map(({ id }) => geometry.cell(id));
  const starts = cells.filter(({ isStartFor }) => isStartFor === color).map(({ id }) => geometry.cell(id));
  /** @param {Point[]} points */
  const rotated = (...points) => outline(points.map((point) => geometry.rotated(color, point)));
  const y = geometry.reach + 0.72;
  return svg(
    "g",
    { "data-color": color, class: isPlayed ? "" : "unplayed" },
    svg("polyline", { class: "lane", points: outline(lane) }),
    ...starts.map((point) => disc(point, 0.5, "start")),
    svg("polyline", {
      class: "arrow",
      points: rotated(
        { x: 0.6, y },
        { x: -0.6, y },
        { x: -0.35, y: y - 0.12 },
        { x: -0.35, y: y + 0.12 },
        { x: -0.6, y },
      ),
    }),
    ...(isPlayed ? [dish(geometry, color, "BASE")] : []),
    ...(isPlayed && geometry.hasHome ? [dish(geometry, color, "HOME")] : []),
  );
}

/** @param {Geometry} geometry @param {View} view */
export function staticBoard(geometry, view) {
  const { edge, ring } = geometry;
  const holes = Object.values(view.board).map(({ id, type, isStartFor }) => {
    const point = geometry.cell(id);
    const owner = isStartFor ?? (type === "home" ? id.split("_")[1] : undefined);
    const inlay = owner ? [emblem(owner, 0.36, point)] : [];
    return svg("g", { class: "cell", "data-cell": id }, disc(point, HOLE, "hole"), ...inlay);
  });
  return svg(
    "g",
    {},
    grain(edge),
    svg("polygon", { class: "cross", points: outline(ring) }),
    svg("polygon", { class: "ring-edge", points: outline(ring) }),
    svg("polygon", { class: "ring", points: outline(ring) }),
    disc({ x: 0, y: 0 }, geometry.reach * (geometry.hasHome ? 0.29 : 0.35), "baize"),
    ...COLORS.map((color) => playerArea(geometry, view, color)),
    ...holes,
  );
}
