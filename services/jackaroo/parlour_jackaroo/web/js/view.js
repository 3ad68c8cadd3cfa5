/** The types of Jackaroo's view and turns, limited to the fields that the page reads. */

import { isRecord } from "/static/js/wire.js";

/** @import { Command, Snapshot } from "/static/js/wire.js" */

/**
 * @typedef {"red" | "blue" | "yellow" | "green"} Color
 * @typedef {{id: string, suit: string, rank: string}} Card
 * @typedef {{id: string, type: string, next: string[], prev: string, isStartFor?: Color,
 *   isHomeEntranceFor?: Color}} Cell
 * @typedef {Record<string, Cell>} Board
 * @typedef {{type: string, marbleId?: string, targetPosition?: string, swapTargetMarbleId?: string,
 *   stepsUsed?: number, killedMarbleIds?: string[]}} Move
 * @typedef {{type: "PLAY" | "BURN", cardId: string, moves?: Move[]}} Turn
 * @typedef {Snapshot<View>} Game
 */

/**
 * @typedef {object} View
 * @property {"quick" | "classic"} ruleset
 * @property {{color: Color, team: number, hand: Card[]}[]} players
 * @property {Record<string, {id: string, color: Color, position: string}>} marbles
 * @property {Board} board
 * @property {Card[]} discardPile
 * @property {number} currentPlayerIndex
 * @property {number} currentRound
 * @property {number | null} pendingAttackerIndex
 * @property {string[]} lastActionLog
 */

/** Clockwise round the table. @type {Color[]} */
export const COLORS = ["red", "blue", "yellow", "green"];

/** @param {unknown} view @returns {view is View} */
export function isView(view) {
  return (
    isRecord(view) &&
    (view.ruleset === "quick" || view.ruleset === "classic") &&
    [view.players, view.discardPile, view.lastActionLog].every(Array.isArray) &&
    [view.marbles, view.board].every(isRecord)
  );
}

/** @param {Command} command @returns {command is Turn} */
export const isTurn = (command) => command.type === "PLAY" || command.type === "BURN";

/** Parses an id such as `red_m_0` into its colour and zero-based number. @param {string} id */
export function parseMarbleId(id) {
  const [color, , number] = id.split("_");
  return { color: /** @type {Color} */ (color), number: Number(number) };
}

/** @param {string} word */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string} id */
export function marbleName(id) {
  const { color, number } = parseMarbleId(id);
  return `${color} ${number + 1}`;
}

/** @param {View} view @param {string} color */
export const seatOf = ({ players }, color) => players.findIndex((player) => player.color === color);

/** @param {Game} game @param {string | null} id */
export const cardInHand = ({ view, seat }, id) =>
  view.players[seat ?? -1]?.hand.find((card) => card.id === id);

/** @param {Game} game @param {number} seat */
export function seatName(game, seat) {
  return game.seats.find((taken) => taken.seat === seat)?.name ?? "Empty seat";
}
