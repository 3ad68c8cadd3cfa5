/** Minesweeper's leaderboard, on the stats page. */

import { api } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { playerId } from "/static/js/guest.js";
import { reportButton } from "/static/js/report.js";
import { note, table } from "/static/js/stats/figures.js";
import { heading } from "/static/js/words.js";

/**
 * @typedef {{rank: number, playerId: string, name: string, gameId: string, timeMs: number, clicks: number,
 *   bbbv: number}} Standing
 */

export function cards() {
  const levels = ["beginner", "intermediate", "expert"].map((name) => new Option(heading(name), name));
  const level = element("select", { id: "level" }, ...levels);
  const noGuess = element(
    "select",
    { id: "no-guess" },
    new Option("All", ""),
    new Option("No guessing", "true"),
    new Option("Ordinary", "false"),
  );
  const controls = element(
    "div",
    { class: "fields" },
    element("label", {}, "Level", level),
    element("label", {}, "Fields", noGuess),
  );
  const read = () => fastest(level.value, noGuess.value);
  return [{ id: "fastest", title: "Fastest at Minesweeper", controls, read }];
}

/** @param {string} level @param {string} noGuess "true", "false", or empty for both. */
async function fastest(level, noGuess) {
  /** @type {{entries: Standing[]}} */
  const { entries } = await api("GET", `/api/v1/leaderboards/minesweeper/${level}`, {
    query: { noGuess: noGuess || null },
  });
  const rows = entries.map((entry) => {
    const [tag, mark] =
      entry.playerId === playerId()
        ? /** @type {const} */ (["strong", " (you)"])
        : /** @type {const} */ (["span", ""]);
    const player = element(tag, {}, `${entry.rank}.\u00a0`, element("bdi", {}, entry.name), mark);
    return [player, `${(entry.timeMs / 1000).toFixed(2)} s`, `${entry.clicks}`, `${entry.bbbv}`];
  });
  const leftOut = note("Left out: co-op games, rounds with a hint, and custom sizes.");
  if (rows.length === 0) return [note("Nobody has cleared such a field yet."), leftOut];
  const others = entries
    .filter((entry) => entry.playerId !== playerId())
    .map(({ name, gameId }) => ({ label: name, subject: { type: "leader", level, game: gameId } }));
  return [
    table(["Player", "Time", "Clicks", "3BV"], rows),
    note(
      "Each player's best win, under the name that they had at the time. " +
        "3BV is the fewest clicks that clear the field without flags.",
    ),
    leftOut,
    ...(others.length > 0 ? [reportButton("Report a name", others)] : []),
  ];
}
