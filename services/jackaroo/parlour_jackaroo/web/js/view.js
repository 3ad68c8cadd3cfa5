/** The types of Jackaroo's view and turns, and ways to read them. */

import { isRecord } from "/static/js/wire.js";

/** @import { Command, Sent, Snapshot } from "/static/js/wire.js" */
/** @import * as Wire from "parlour-client/schema" */

/**
 * @typedef {Wire.MarbleView["color"]} Color
 * @typedef {Wire.JackarooView} View
 * @typedef {Wire.JackarooCardView} Card
 * @typedef {Wire.NodeView} Cell
 * @typedef {Record<string, Cell>} Board
 * @typedef {Sent<Wire.Move>} Move
 * @typedef {{type: "PLAY" | "BURN", cardId: string, moves?: Move[]}} Turn
 * @typedef {Snapshot<View>} Game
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
