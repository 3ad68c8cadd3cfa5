/** The board: the static board, the marbles, a name plate in each player's corner, and the discard pile. */

import { element } from "/static/js/dom.js";
import { cardFace, countOfCards } from "./cards.js";
import { Geometry } from "./geometry.js";
import { highlights } from "./highlights.js";
import { Marbles, marbleMark } from "./marbles.js";
import { positionsAfter } from "./movements.js";
import { staticBoard } from "./static-board.js";
import { svg } from "./svg.js";
import { marbleName, seatName } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Movement } from "./marbles.js" */
/** @import { TurnHandlers } from "./options.js" */
/** @import { Color, Game, View } from "./view.js" */

const DISCARDS_SHOWN = 4;

/**
 * @param {Game} game @param {number} seat @param {View["players"][number]} player @param {Geometry} geometry
 */
function plate(game, seat, { color, team, hand }, geometry) {
  const isPartner = game.seat !== null && game.view.players[game.seat]?.team === team;
  const relation = seat === game.seat ? "You · " : isPartner ? "Partner · " : "";
  const backs = element("span", { class: "backs" }, ...hand.map(() => element("i")));
  const made = element(
    "div",
    { class: "plate", "data-color": color },
    element("p", {}, marbleMark(color), element("bdi", {}, seatName(game, seat))),
    element("p", {}, backs, element("small", {}, relation + countOfCards(hand.length))),
  );
  if (game.status === "playing" && seat === game.view.currentPlayerIndex) made.ariaCurrent = "true";
  const { x, y } = geometry.corner(color).plate;
  made.style.left = `${50 + (50 * x) / geometry.edge}%`;
  made.style.top = `${50 + (50 * y) / geometry.edge}%`;
  return made;
}

/** @param {View} view */
function discards({ discardPile }) {
  const shown = discardPile.slice(-DISCARDS_SHOWN).map((card, place, { length }) => {
    const face = cardFace(card);
    // The angle depends on the card's index in the whole pile, so that it stays the same as more are
    // discarded.
    face.style.rotate = `${(((discardPile.length - length + place) * 23) % 50) - 20}deg`;
    if (place < length - 1) face.ariaHidden = "true";
    return face;
  });
  return shown.length > 0 ? shown : [element("span", {}, "Discards")];
}

/** @param {Record<string, string>} positions */
function describePositions(positions) {
  const places = Object.entries(positions).map(([marble, position]) => {
    const place = position.replace("node_", "on cell ").replace(/home_\w+_/, "on lane cell ");
    return `${marbleName(marble)} ${place.replace("BASE", "in base").replace("HOME", "home")}`;
  });
  return `The board: ${places.join(", ")}.`;
}

/** @param {View} first @param {Color} bottom @param {TurnHandlers} handlers */
export function createBoard(first, bottom, handlers) {
  const geometry = new Geometry(first.ruleset, first.board, bottom);
  const { edge } = geometry;
  const marbles = new Marbles(geometry, first);
  const marks = svg("g", { class: "marks", "data-pressable": "" });
  const viewBox = `${-edge} ${-edge} ${2 * edge} ${2 * edge}`;
  const drawing = svg("svg", { viewBox, role: "img" }, staticBoard(geometry, first), marbles.layer, marks);
  const plates = element("div");
  const pile = element("figure", { class: "pile", "aria-label": "Discard pile" });
  const root = element("div", { class: "wood", "data-ruleset": first.ruleset }, drawing, plates, pile);

  /** @param {Game} game @param {TurnBuilder} builder @param {Movement[]} movements */
  function draw(game, builder, movements) {
    const { view } = game;
    const actual = Object.fromEntries(Object.values(view.marbles).map(({ id, position }) => [id, position]));
    const positions = positionsAfter(actual, builder.legs);
    marbles.show(positions, movements);
    drawing.setAttribute("aria-label", describePositions(positions));
    marks.replaceChildren(...highlights(geometry, view.board, positions, builder, handlers));
    plates.replaceChildren(...view.players.map((player, seat) => plate(game, seat, player, geometry)));
    pile.replaceChildren(...discards(view));
  }

  return { root, bottom, marbles, draw };
}
