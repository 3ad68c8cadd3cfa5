/** The turn clock: a countdown to the current turn's deadline. */

import { formatTimeLeft, serverNow } from "../clock.js";
import { element, icon, setText } from "../dom.js";

/** @import { Snapshot } from "../wire.js" */

const TICK_MS = 250;
const WARNING_MS = 10_000;

export function createTurnClock() {
  const time = element("span", { role: "timer", "aria-label": "Time left for this turn" });
  const root = element("span", { class: "table-clock" }, icon("clock"), time);
  /** @type {string | null} */
  let deadline = null;

  function tick() {
    root.hidden = deadline === null;
    if (deadline === null) return;
    const left = Date.parse(deadline) - serverNow();
    setText(time, formatTimeLeft(left));
    root.classList.toggle("hurry", left <= WARNING_MS);
  }
  setInterval(tick, TICK_MS);

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    deadline = snapshot.deadline;
    tick();
  }
  return { root, draw };
}
