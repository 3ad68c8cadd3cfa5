/** The routes for statistics, which follow the games by about a second. */

import { route } from "./transport.js";

/**
 * @import { BoardTotals, Leaderboard, MinesweeperOptions, PlayerRecord, WinRates } from "../types/schema.js"
 */
/** @import { Transport } from "./transport.js" */

export class Stats {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @param {NonNullable<MinesweeperOptions["level"]>} level
   * @param {{noGuess?: boolean, limit?: number}} [query]
   * @returns {Promise<Leaderboard>}
   */
  async leaderboard(level, query) {
    return this.#transport.json("GET", route("/api/v1/leaderboards/minesweeper", level), { query });
  }

  /** @returns {Promise<PlayerRecord>} */
  async record(playerId = "me") {
    return this.#transport.json("GET", route("/api/v1/players", playerId, "record"));
  }

  /** @param {string} kind @returns {Promise<WinRates>} */
  async winRates(kind) {
    return this.#transport.json("GET", route("/api/v1/stats", kind, "wins"));
  }

  /** @param {number | "classic"} [board] @returns {Promise<BoardTotals>} */
  async boardTotals(board = "classic") {
    return this.#transport.json("GET", route("/api/v1/stats/boards", board, "squares"));
  }
}
