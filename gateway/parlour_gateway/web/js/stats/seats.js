/** Win rates by seat. */

import { api } from "../api.js";
import { pluralize } from "../plural.js";
import { note, share, table } from "./figures.js";

/**
 * @typedef {{ruleset: string, players: number, games: number, wins: number[], winRates: number[]}} SeatRates
 */

/** @param {string} kind @returns {Promise<SeatRates[]>} */
export const seatRates = async (kind) => (await api("GET", `/api/v1/stats/${kind}/wins`)).tables;

/** @param {SeatRates} rates */
export function seatTable({ players, games, wins, winRates }, lead = "") {
  const rows = winRates.map((rate, seat) => [`Seat ${seat + 1}`, `${wins[seat]}`, share(100 * rate)]);
  return table(["Seat", "Wins", "Win rate"], rows, `${lead}${players} players, ${pluralize(games, "game")}`);
}

export async function jackarooSeats() {
  const tables = await seatRates("jackaroo");
  if (tables.length === 0) return [note("No game of Jackaroo has been won yet.")];
  return tables.map((rates) => seatTable(rates, `The ${rates.ruleset} rules, `));
}
