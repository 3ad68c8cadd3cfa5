/**
 * The types of the server's view of the game, and the accessors and render context that the UI modules share.
 */

import { isRecord } from "/static/js/wire.js";

/** @import * as Wire from "parlour-client/schema" */

/**
 * @typedef {Wire.DebtView["payee"]} Party
 * @typedef {Wire.BoardsView} View
 * @typedef {Wire.BoardsPlayerView} Player
 * @typedef {Wire.BundleOutput} Bundle
 * @typedef {Wire.TradeView} Trade
 * @typedef {Wire.PropertyView} Holding
 * @typedef {Wire.AuctionView} Auction
 * @typedef {{version: number, type: string, data: Record<string, any>}} GameEvent
 * @typedef {import("/static/js/wire.js").Snapshot<View>} Snapshot
 * @typedef {import("/static/js/wire.js").Command} Command
 */

/**
 * @typedef {object} RenderContext The data that one render of the game UI needs.
 * @property {import("./layout.js").Layout} layout
 * @property {Snapshot} snapshot
 * @property {View} view
 * @property {Player | undefined} me The viewer, if they can play.
 * @property {Command[]} legal
 * @property {(type: string) => boolean} isLegalNow By the newest snapshot, which may be later than this render.
 * @property {(command: Command) => Promise<void>} send Rejects with the server's refusal.
 */

/** @param {unknown} value @returns {value is View} */
export function isView(value) {
  return (
    isRecord(value) &&
    typeof value.phase === "string" &&
    isRecord(value.rules) &&
    [value.dice, value.players, value.properties, value.debts, value.trades].every(Array.isArray)
  );
}

/** @param {View} view @param {number | null} seat */
export function playerAt(view, seat) {
  return view.players.find((player) => player.seat === seat);
}

/** @param {View} view @param {number} position */
export function holdingAt(view, position) {
  return view.properties.find((held) => held.position === position);
}

/** A seat's properties, in track order. @param {View} view @param {number} seat */
export function estateOf(view, seat) {
  return view.properties.filter(({ owner }) => owner === seat).sort((a, b) => a.position - b.position);
}

/** The square that is on offer or at auction, if any. @param {View} view */
export function placeForSale(view) {
  return view.offer ?? view.auction?.position;
}

/** The square that is for sale, or else the one where the player whose turn it is stands. @param {View} view */
export function placeOfAction(view) {
  return placeForSale(view) ?? playerAt(view, view.currentSeat)?.position ?? 0;
}
