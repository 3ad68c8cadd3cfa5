/** The squares around the action, drawn large enough to read and to press however long the track is. */

import { element } from "/static/js/dom.js";
import { redraw } from "./controls.js";
import { marksOf, token } from "./pieces.js";
import { drawSquare } from "./track.js";
import { holdingAt, placeOfAction } from "./view.js";

/** @import { RenderContext } from "./view.js" */

// The style sheet hides the outer ones where there is less room.
const EACH_SIDE = 2;

/** @param {(position: number) => void} onSelect */
export function createCloseUp(onSelect) {
  const root = element("div", {
    class: "boards-close-up",
    role: "group",
    "aria-label": "Squares around the action",
  });

  /** @param {RenderContext} context @param {number} position @param {number} distance */
  function square({ layout, view }, position, distance) {
    const button = drawSquare(layout, position);
    const held = holdingAt(view, position);
    const here = view.players.filter((player) => player.position === position && !player.bankrupt);
    button.append(
      element("span", { class: "boards-marks" }, ...(held ? marksOf(held) : [])),
      element("span", { class: "boards-stand" }, ...here.map(({ seat }) => token(seat))),
    );
    button.classList.toggle("mortgaged", held?.mortgaged ?? false);
    button.removeAttribute("data-position");
    Object.assign(button.dataset, { distance, key: `near-${position}` });
    button.tabIndex = distance === 0 ? 0 : -1;
    button.onclick = () => onSelect(position);
    return button;
  }

  /** @param {RenderContext} context */
  function draw(context) {
    const length = context.layout.board.track_length;
    const reach = Math.min(EACH_SIDE, Math.floor((length - 1) / 2));
    const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
    const middle = placeOfAction(context.view) + length;
    redraw(root, ...steps.map((step) => square(context, (middle + step) % length, Math.abs(step))));
  }
  return { root, draw };
}
