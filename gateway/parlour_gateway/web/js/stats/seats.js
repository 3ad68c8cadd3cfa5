/** Win rates by seat. */

import { api } from "../api.js";
import { pluralize } from "../plural.js";
import { note, share, table } from "./figures.js";

/** @import { Card } from "./figures.js" */

/**
 * @typedef {{ruleset: string, players: number, games: number, wins: number[], winRates: number[]}} SeatRates
 */

/** @param {string} kind @returns {Promise<SeatRates[]>} */
export const seatRates = async (kind) => (await api("GET", `/api/v1/stats/${kind}/wins`)).tables;

/** @param {SeatRates} rates */
export function seatTable({ players, games, wins, winRates }, lead = "") {
  const rows = winRates.map((rate, seat) => [`Seat ${seat + 1}`, `${wins[seat]}`, share(100 * rate)]);
  return table(
    ["Seat", "Wins", "Win rate"],
    rows,
    `${lead}${pluralize(players, "player")}, ${pluralize(games, "game")}`,
  );
}

/**
 * The card of a game's wins by seat, with a table for each ruleset and number of players.
 * @param {{name: string, title: string}} kind @returns {Card}
 */
export function winsCard({ name, title }) {
  async function read() {
    const tables = await seatRates(name);
    if (tables.length === 0) return [note(`No game of ${title} has been won yet.`)];
    return tables.map((rates) =>
      seatTable(rates, rates.ruleset === "default" ? "" : `The ${rates.ruleset} rules, `),
    );
  }
  return { id: `${name}-wins`, title: `${title} wins by seat`, read };
}
