/** The game log, newest first. Events that did not arrive over the socket are fetched from the server. */

import { api } from "/static/js/api.js";
import { bidiIsolate, element, setText } from "/static/js/dom.js";
import { tablePhrases, winnersPhrase } from "/static/js/replay/phrases.js";
import { errorMessage } from "/static/js/toast.js";
import { seatName } from "./format.js";
import { PHRASES } from "./phrases.js";
import { token } from "./pieces.js";

/**
 * @typedef {import("./view.js").RenderContext} RenderContext
 * @typedef {import("./view.js").GameEvent} GameEvent
 */

// The page size, in events: about ten rounds of four players. A long game has far too many to show at once.
const PAGE = 400;
const NEWEST_LINES = 2;
// Of the phrases that games share, the log uses only these. The seat list and the chat show the rest.
const SHARED = new Map([
  ["GameStarted", tablePhrases.GameStarted],
  ["GameAbandoned", tablePhrases.GameAbandoned],
  ["GameEndedByModerator", tablePhrases.GameEndedByModerator],
  ["SeatGivenUp", tablePhrases.SeatGivenUp],
  ["GameWon", winnersPhrase],
]);

/** @param {string} id */
export function createLog(id) {
  // Where the log is out of sight, its newest lines are repeated. The log itself is what a screen reader hears.
  const newest = element("p", { class: "boards-newest", "aria-hidden": "true" });
  const lines = element("ol");
  const earlier = element("button", { type: "button", class: "button quiet", hidden: "" }, "Show earlier");
  const problem = element("p", { class: "problem" });
  const scroller = element(
    "div",
    { class: "boards-log", role: "log", "aria-label": "Log", tabindex: "0" },
    problem,
    lines,
    earlier,
  );
  /** @type {Map<number, GameEvent>} */
  const known = new Map();
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  /** @type {RenderContext} */
  let latest;
  let depth = PAGE;
  let reading = false;
  /** The version at which each seat was given up to a bot. @type {Map<number, number>} */
  const givenUpAt = new Map();
  let shownNames = "";

  /** @param {GameEvent[]} events */
  function learn(events) {
    for (const event of events) {
      known.set(event.version, event);
      if (event.type === "SeatGivenUp") givenUpAt.set(event.data.seat, event.version);
    }
  }

  /** @param {number} trade */
  const proposal = (trade) =>
    [...known.values()].find(({ type, data }) => type === "TradeProposed" && data.id === trade)?.data;

  /** The versions to show, oldest first. */
  function visibleVersions() {
    const { version } = latest.snapshot;
    const length = Math.min(depth, version);
    return Array.from({ length }, (_, index) => version - length + index + 1);
  }

  /** @param {GameEvent} event */
  function lineFor({ type, data, version }) {
    // What a person did before leaving stays under their name.
    const seats = latest.snapshot.seats.map(({ seat, name, replaces }) => ({
      seat,
      name: version <= (givenUpAt.get(seat) ?? 0) ? (replaces ?? name) : name,
    }));
    const context = { layout: latest.layout, snapshot: { seats }, proposal };
    const sentence = SHARED.has(type)
      ? SHARED.get(type)?.(data, (seat) => bidiIsolate(seatName(context, seat)))
      : PHRASES[type]?.(data, context);
    if (!sentence) return null;
    if (type === "TurnStarted") return element("li", { class: "new-turn" }, token(data.seat), sentence);
    return element("li", {}, sentence);
  }

  /** Updates the list in place, so that a screen reader announces only the new lines. */
  function render() {
    const versions = new Set(visibleVersions());
    const names = JSON.stringify([latest.snapshot.seats.map(({ name }) => name), [...givenUpAt]]);
    const isRenamed = names !== shownNames;
    shownNames = names;
    for (const [version, line] of shown) {
      if (versions.has(version) && !isRenamed) continue;
      line.remove();
      shown.delete(version);
    }
    /** @type {HTMLElement | null} */
    let below = null;
    for (const version of versions) {
      const event = known.get(version);
      const line = shown.get(version) ?? (event && lineFor(event));
      if (!line) continue;
      if (!shown.has(version)) lines.insertBefore(line, below);
      shown.set(version, line);
      below = line;
    }
    const told = [...lines.querySelectorAll("li:not(.new-turn)")].slice(0, NEWEST_LINES).reverse();
    setText(newest, told.map((line) => line.textContent).join(" "));
    earlier.hidden = latest.snapshot.version <= depth;
  }

  async function catchUp() {
    render();
    const missing = visibleVersions().find((version) => !known.has(version));
    if (missing === undefined || reading) return;
    reading = true;
    try {
      const path = `/api/v1/games/boards/${encodeURIComponent(id)}/events?after=${missing - 1}`;
      const { events } = /** @type {{events: GameEvent[]}} */ (await api("GET", path));
      learn(events);
      problem.replaceChildren();
    } catch (cause) {
      problem.replaceChildren(`Part of the log could not be read. ${errorMessage(cause)}`);
    }
    reading = false;
    // After a failed fetch, the next move triggers a retry.
    if (known.has(missing)) await catchUp();
  }

  earlier.onclick = () => {
    depth += PAGE;
    catchUp();
  };

  /** @param {RenderContext} context @param {GameEvent[]} events */
  function draw(context, events) {
    latest = context;
    learn(events);
    catchUp();
  }

  return { scroller, newest, draw };
}
