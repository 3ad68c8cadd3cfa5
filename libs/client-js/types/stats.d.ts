/** The routes for statistics, which follow the games by about a second. */
import type { BoardTotals, Leaderboard, MinesweeperOptions, PlayerRecord, WinRates } from "../types/schema.js";
import type { Transport } from "./transport.js";
/**
 * @import { BoardTotals, Leaderboard, MinesweeperOptions, PlayerRecord, WinRates } from "../types/schema.js"
 */
/** @import { Transport } from "./transport.js" */
export declare class Stats {
    #private;
    /** @param {Transport} transport */
    constructor(transport: Transport);
    /**
     * @param {NonNullable<MinesweeperOptions["level"]>} level
     * @param {{noGuess?: boolean, limit?: number}} [query]
     * @returns {Promise<Leaderboard>}
     */
    leaderboard(level: NonNullable<MinesweeperOptions["level"]>, query?: {
        noGuess?: boolean;
        limit?: number;
    }): Promise<Leaderboard>;
    /** @returns {Promise<PlayerRecord>} */
    record(playerId?: string): Promise<PlayerRecord>;
    /** @param {string} kind @returns {Promise<WinRates>} */
    winRates(kind: string): Promise<WinRates>;
    /** @param {number | "classic"} [board] @returns {Promise<BoardTotals>} */
    boardTotals(board?: number | "classic"): Promise<BoardTotals>;
}
