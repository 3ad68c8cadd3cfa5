/** Zooming in on the track, and keeping the action in view on one that scrolls. */

import { element, icon } from "/static/js/dom.js";
import { reducedMotion } from "./pieces.js";

/** @param {HTMLElement} board The track's frame. @param {(position: number) => HTMLElement} square @param {number} length */
export function createZoom(board, square, length) {
  const attributes = { type: "button", class: "button square", "aria-pressed": "false" };
  const button = element(
    "button",
    { ...attributes, "aria-label": "Zoom in on the board", title: "Zoom" },
    icon("zoom"),
  );
  board.style.setProperty("--side", String(Math.ceil(length / 4)));
  let followed = -1;

  /** Scrolls the board, and never the page. @param {ScrollBehavior} behavior */
  function centre(behavior) {
    const target = square(Math.max(0, followed));
    const scroller = target.closest(".winding .track-squares") ?? board;
    const [inner, outer] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const left = inner.x + inner.width / 2 - outer.x - outer.width / 2;
    const top = inner.y + inner.height / 2 - outer.y - outer.height / 2;
    scroller.scrollBy({ left, top, behavior });
  }

  button.onclick = () => {
    button.ariaPressed = String(board.classList.toggle("zoomed"));
    centre("instant");
  };
  // The board gives way when the desk grows.
  new ResizeObserver(() => centre("instant")).observe(board);

  /** @param {number} position */
  function follow(position) {
    if (position === followed) return;
    followed = position;
    centre(reducedMotion.matches ? "instant" : "smooth");
  }
  return { button, follow };
}
