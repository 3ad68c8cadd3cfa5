/** The mines left, the timer and the result. */

import { formatDuration, serverNow } from "/static/js/clock.js";
import { element, setText } from "/static/js/dom.js";
import { FLAG } from "./view.js";

/** @import { Snapshot } from "/static/js/wire.js" */
/** @import { View } from "./view.js" */

export class Scoreboard {
  #minesLeft = element("span", { class: "mines-left" }, "–");
  #timer = element("span", { role: "timer" }, "0:00");
  #headline = element("strong");
  #detail = element("span");
  #ticking = 0;
  #live;
  gauges = [gauge("mine", "Mines left", this.#minesLeft), gauge("clock", "Time", this.#timer)];
  verdict = element("p", { class: "verdict", role: "status" }, this.#headline, " ", this.#detail);
  results = element("dl", { class: "results" });

  /** @param {boolean} live False in a replay, where the timer stays at the time of the move shown. */
  constructor(live) {
    this.#live = live;
  }

  /** @param {Snapshot<View>} snapshot */
  draw(snapshot) {
    const { status, mines, cells, stats } = snapshot.view;
    const flags = cells.join("").split(FLAG).length - 1;
    setText(this.#minesLeft, `${status === "WON" ? 0 : mines - flags}`);

    const startedAt = this.#live && status === "PLAYING" && !snapshot.result ? stats.startedAt : null;
    const tick = () => {
      const running = startedAt ? serverNow() - Date.parse(startedAt) : 0;
      setText(this.#timer, formatDuration(Math.max(stats.timeMs, running)));
    };
    clearInterval(this.#ticking);
    if (startedAt) this.#ticking = setInterval(tick, 200);
    tick();

    const [title, text] = describe(snapshot, this.#live);
    setText(this.#headline, title);
    setText(this.#detail, text);
    this.results.replaceChildren(...(status === "WON" ? figures(stats) : []));
  }
}

/** @param {string} name @param {string} label @param {HTMLElement} reading */
function gauge(name, label, reading) {
  const symbol = element("span", { class: `icon icon-${name}`, role: "img", "aria-label": label });
  return element("p", { class: "gauge", title: label }, symbol, reading);
}

/** @param {View["stats"]} stats */
function figures({ bbbv, bbbvPerSecond, efficiency, timeMs }) {
  if (bbbv === undefined || bbbvPerSecond === undefined || efficiency === undefined) return [];
  /** @type {[name: string, value: string, meaning: string][]} */
  const rows = [
    ["3BV", `${bbbv}`, "The fewest clicks that clear this field without chords"],
    // The clock starts with the first click, so a win in one click has no rate.
    ["3BV/s", timeMs > 0 ? bbbvPerSecond.toFixed(2) : "–", "3BV over the time"],
    ["Efficiency", `${Math.round(efficiency * 100)}%`, "3BV over the clicks made"],
  ];
  return rows.map(([name, value, title]) =>
    element("div", { title }, element("dt", {}, name), element("dd", {}, value)),
  );
}

/** @param {number} ms */
const formatTime = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : formatDuration(ms));

/** @param {number} round @param {View["status"]} status @param {number} timeMs */
export function roundLabel(round, status, timeMs) {
  return `Round ${round}: ${{ WON: `won in ${formatTime(timeMs)}`, LOST: "lost", PLAYING: "unfinished" }[status]}`;
}

/** @param {Snapshot<View>} snapshot @param {boolean} live @returns {[string, string]} */
function describe({ seat, result, view: { status, stats } }, live) {
  const clicks = `${stats.clicks} ${stats.clicks === 1 ? "click" : "clicks"}`;
  const effort = `${formatTime(stats.timeMs)}, ${clicks}${stats.hinted ? ", with hints" : ""}`;
  if (result?.reason === "moderated") return ["", "A moderator ended this game."];
  if (status === "WON") return ["Field cleared!", effort];
  if (status === "LOST") return ["That was a mine.", effort];
  if (result) return ["", "This game has closed."];
  if (!live) return ["", effort];
  if (seat === null) return ["", "You are watching this game."];
  return ["", stats.startedAt ? "Open every cell that hides no mine." : "Open any cell to start the clock."];
}
