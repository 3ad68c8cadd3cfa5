/** The mines left, the timer and the result. */

import { formatDuration, serverNow } from "../clock.js";
import { byId, setText } from "../dom.js";
import { FLAG } from "./view.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { View } from "./view.js" */

const minesLeft = byId("mines-left", HTMLElement);
const timer = byId("timer", HTMLElement);
const headline = byId("headline", HTMLElement);
const detail = byId("detail", HTMLElement);

let ticking = 0;

/** @param {Snapshot<View>} snapshot */
export function drawScoreboard(snapshot) {
  const { status, mines, cells, stats } = snapshot.view;
  const flags = cells.join("").split(FLAG).length - 1;
  setText(minesLeft, `${status === "WON" ? 0 : mines - flags}`);

  const startedAt = status === "PLAYING" ? stats.startedAt : null;
  const tick = () => {
    const running = startedAt ? serverNow() - Date.parse(startedAt) : 0;
    setText(timer, formatDuration(Math.max(stats.timeMs, running)));
  };
  clearInterval(ticking);
  if (startedAt) ticking = setInterval(tick, 200);
  tick();

  const [title, text] = describe(snapshot);
  setText(headline, title);
  setText(detail, text);
}

/** @param {Snapshot<View>} snapshot @returns {[string, string]} */
function describe({ seat, view: { status, stats } }) {
  const time = stats.timeMs < 60_000 ? `${(stats.timeMs / 1000).toFixed(1)} s` : formatDuration(stats.timeMs);
  const effort = `${time}, ${stats.clicks} ${stats.clicks === 1 ? "click" : "clicks"}`;
  if (status === "WON") return ["Field cleared!", effort];
  if (status === "LOST") return ["That was a mine.", effort];
  if (seat === null) return ["", "You are watching this game."];
  return ["", stats.startedAt ? "Open every cell that hides no mine." : "Open any cell to start the clock."];
}
