/** The pieces on the track: tokens, ownership marks and buildings. */

import { element, setText } from "/static/js/dom.js";
import { HOTEL, propertyStatus, seatName } from "./format.js";
import { holdingAt, placeForSale } from "./view.js";

/** @typedef {import("./view.js").GameEvent} GameEvent */

const STEP_MS = 70;
const MAX_WALK_MS = 900;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A player's token. It shows the seat number, so that colour is not the only way to tell tokens apart.
 * @param {number} seat
 */
export function token(seat) {
  return element(
    "span",
    { class: "boards-token", "data-token": String(seat), "aria-hidden": "true" },
    String(seat + 1),
  );
}

/** @param {(position: number) => HTMLElement} square @param {number} length */
export function createPieces(square, length) {
  const places = Array.from({ length }, (_, position) => {
    const marks = element("span", { class: "boards-marks" });
    const name = square(position).querySelector(".spoken") ?? new Text();
    const tokenSlot = element("span", { class: "boards-stand" });
    square(position).append(marks, tokenSlot);
    return { button: square(position), name, label: name.textContent, marks, tokenSlot, shown: "" };
  });
  /** @type {Map<number, HTMLElement>} */
  const tokens = new Map();

  /** @param {import("./view.js").RenderContext} context @param {GameEvent[]} events */
  return function draw(context, events) {
    const { view } = context;
    const activePlayers = view.players.filter(({ bankrupt }) => !bankrupt);
    for (const [position, place] of places.entries()) {
      const held = holdingAt(view, position);
      const here = activePlayers.filter((player) => player.position === position);
      const label = [
        place.label,
        held && `owned by ${seatName(context, held.owner)}`,
        held && propertyStatus(held),
        ...here.map(({ seat, inJail }) => `${seatName(context, seat)} is ${inJail ? "in jail" : "here"}`),
      ]
        .filter(Boolean)
        .join(", ");
      setText(place.name, label);
      place.button.classList.toggle("for-sale", position === placeForSale(view));
      place.button.classList.toggle("mortgaged", held?.mortgaged ?? false);
      const shown = held ? `${held.owner}/${held.houses}` : "";
      if (shown !== place.shown) place.marks.replaceChildren(...(held ? marksOf(held) : []));
      place.shown = shown;
    }
    for (const [seat, piece] of tokens)
      if (!activePlayers.some((player) => player.seat === seat)) piece.remove();
    for (const { seat, position, inJail } of activePlayers) {
      const piece = tokens.get(seat) ?? token(seat);
      tokens.set(seat, piece);
      piece.classList.toggle("jailed", inJail);
      piece.classList.toggle("current", view.waitingFor !== null && seat === view.currentSeat);
      const tokenSlot = places[position]?.tokenSlot;
      if (piece.parentElement !== tokenSlot) tokenSlot?.append(piece);
      const path = pathOf(seat, events, length);
      if (path.length && !reducedMotion.matches)
        walk(piece, [...path, position].map(square), square(position));
    }
  };
}

/** @param {import("./view.js").Holding} held */
export function marksOf({ owner, houses }) {
  const kinds = houses === HOTEL ? ["boards-hotel"] : Array(houses).fill("boards-house");
  return [
    element("span", { class: "boards-buildings" }, ...kinds.map((kind) => element("span", { class: kind }))),
    element(
      "span",
      { class: "boards-owner", "data-token": String(owner), "aria-hidden": "true" },
      String(owner + 1),
    ),
  ];
}

/**
 * Every square that a seat's token crossed.
 * @param {number} seat @param {GameEvent[]} events @param {number} length
 */
function pathOf(seat, events, length) {
  return events
    .filter(({ type, data }) => type === "TokenMoved" && data.seat === seat)
    .slice(-3)
    .flatMap(({ data }) =>
      Array.from({ length: Math.abs(data.steps) + 1 }, (_, step) => {
        return (((data.from + step * Math.sign(data.steps)) % length) + length) % length;
      }),
    );
}

/**
 * Animates a token along a path.
 * The token is already on its final square, so an interrupted animation is harmless.
 * @param {HTMLElement} piece @param {HTMLElement[]} path @param {HTMLElement} goal
 */
function walk(piece, path, goal) {
  const frames = path.map((square) => {
    const x = square.offsetLeft - goal.offsetLeft + (square.offsetWidth - goal.offsetWidth) / 2;
    const y = square.offsetTop - goal.offsetTop + (square.offsetHeight - goal.offsetHeight) / 2;
    return { translate: `${x}px ${y}px` };
  });
  piece.animate(frames, { duration: Math.min(MAX_WALK_MS, path.length * STEP_MS) });
}
