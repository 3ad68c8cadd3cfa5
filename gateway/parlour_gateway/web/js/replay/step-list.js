/** The replay's list of steps, with the current step highlighted. */

import { formatDuration } from "../clock.js";
import { element } from "../dom.js";
import { panel } from "../table/components.js";

/** @import { Step } from "./steps.js" */

// The list is virtualised: a long game has thousands of steps, so only those near the current one are
// rendered.
const WINDOW_RADIUS = 150;
const MARGIN = 30;

/** @param {Step[]} steps @param {(index: number) => void} jump */
export function createStepList(steps, jump) {
  const list = element("ol", { class: "replay-steps", "data-rapid": "" });
  const began = Date.parse(steps[0]?.at ?? "");
  let from = 0;
  let to = 0;
  let current = 0;

  /** @param {Step} step @param {number} index */
  function row({ at, sentences }, index) {
    const time = element("time", { datetime: at }, formatDuration(Date.parse(at) - began));
    const text = element("span", {}, ...sentences.flatMap((sentence) => [" ", sentence]).slice(1));
    const button = element("button", { tabindex: "-1" }, time, text);
    button.onclick = () => jump(index);
    return element("li", {}, button);
  }

  list.onkeydown = (press) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[press.key];
    if (!move) return;
    press.preventDefault();
    jump(current + move);
  };

  /** @param {number} index */
  function draw(index) {
    const hadFocus = list.contains(document.activeElement);
    current = index;
    if (Math.max(0, index - MARGIN) < from || Math.min(steps.length, index + MARGIN) > to) {
      from = Math.max(0, index - WINDOW_RADIUS);
      to = Math.min(steps.length, index + WINDOW_RADIUS);
      list.start = from + 1;
      list.replaceChildren(...steps.slice(from, to).map((step, place) => row(step, from + place)));
    }
    for (const [place, button] of [...list.querySelectorAll("button")].entries()) {
      button.ariaCurrent = from + place === index ? "step" : null;
      button.tabIndex = button.ariaCurrent ? 0 : -1;
    }
    const marked = list.querySelector("[aria-current]");
    if (!(marked instanceof HTMLElement)) return;
    // Not scrollIntoView, which on a phone would scroll the page away from the board.
    list.scrollTop = marked.offsetTop - (list.clientHeight - marked.offsetHeight) / 2;
    if (hadFocus) marked.focus({ preventScroll: true });
  }
  return { root: panel("replay-events", "Events", element("h2", {}, "What happened"), list), draw };
}
