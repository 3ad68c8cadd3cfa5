/** Player statistics: this player's record, and the Minesweeper leaderboard. */

import { api } from "../api.js";
import { element } from "../dom.js";
import { playerId } from "../guest.js";
import { TITLES } from "../home/listings.js";
import { note, share, table } from "./figures.js";

/**
 * @typedef {{rank: number, playerId: string, name: string, timeMs: number, clicks: number, bbbv: number}} Standing
 */

export async function record() {
  /** @type {{games: Record<string, {played: number, won: number}>, missing: string[]}} */
  const { games, missing } = await api("GET", "/api/v1/players/me/record");
  const rows = Object.entries(games)
    .filter(([, { played }]) => played > 0)
    .map(([kind, { played, won }]) => [
      TITLES[kind] ?? kind,
      `${played}`,
      `${won}`,
      share((100 * won) / played),
    ]);
  return [
    rows.length
      ? table(["Game", "Played", "Won", "Win rate"], rows)
      : note("Finish a game, and it will be counted here."),
    ...missing.map((kind) => note(`${TITLES[kind] ?? kind} is not answering, so its games are left out.`)),
  ];
}

/** @param {string} level @param {string} noGuess "true", "false", or empty for both. */
export async function fastest(level, noGuess) {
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
  if (rows.length === 0) return [note("Nobody has cleared such a field yet, alone and with no hint.")];
  return [
    table(["Player", "Time", "Clicks", "3BV"], rows),
    note(
      "Each player's best win, alone and with no hint. 3BV is the fewest clicks that clear the field without flags.",
    ),
  ];
}
