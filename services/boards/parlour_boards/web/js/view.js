/**
 * The types of the server's view of the game, and the accessors and render context that the UI modules share.
 */

import { isRecord } from "/static/js/wire.js";

/**
 * @typedef {number | "bank" | "pot"} Party
 * @typedef {{cash: number, properties: number[], jailCards: number}} Bundle
 * @typedef {{id: number, proposer: number, to: number, give: Bundle, take: Bundle}} Trade
 * @typedef {{position: number, owner: number, houses: number, mortgaged: boolean}} Holding
 * @typedef {{position: number, bid: number, leader: number | null, bidders: number[]}} Auction
 * @typedef {{version: number, type: string, data: Record<string, any>}} GameEvent
 * @typedef {import("/static/js/wire.js").Snapshot<View>} Snapshot
 * @typedef {import("/static/js/wire.js").Command} Command
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {number} cash
 * @property {number} position
 * @property {boolean} bankrupt
 * @property {boolean} inJail
 * @property {number} jailTries
 * @property {number} jailCards
 * @property {number} netWorth
 */

/**
 * @typedef {object} View
 * @property {string} name
 * @property {Record<string, boolean>} rules
 * @property {"lobby" | "roll" | "buy" | "auction" | "debt" | "end_turn" | "over"} phase
 * @property {number} round
 * @property {number | null} maxRounds
 * @property {number} currentSeat
 * @property {number | null} waitingFor
 * @property {number[]} dice
 * @property {Player[]} players
 * @property {Holding[]} properties
 * @property {number | null} offer
 * @property {Auction | null} auction
 * @property {{payer: number, payee: Party, amount: number, reason: string}[]} debts
 * @property {Trade[]} trades
 * @property {{seat: number, deck: string, text: string} | null} card
 * @property {number} pot
 * @property {number | null} housesLeft
 * @property {number | null} hotelsLeft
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
