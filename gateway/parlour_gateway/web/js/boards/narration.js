/** Events as sentences, for the table's log and for replays. */

import { element } from "../dom.js";
import { money } from "./layout.js";
import { buildings, goods, say, where, who } from "./words.js";

/**
 * @typedef {import("./view.js").GameEvent["data"]} Data
 * @typedef {import("./words.js").Names & {proposal: (id: number) => Data | undefined}} Setting
 *   `proposal` finds the terms of an earlier trade.
 */

/** @type {Record<string, string>} */
const FREED_BY = { fine: "after the fine", card: "with a card", doubles: "on a double" };

/** An event that another already tells of has no phrase, or a null one. @type {Record<string, (data: Data, scene: Setting) => HTMLElement | null>} */
export const PHRASES = {
  TurnStarted: ({ seat, round }, scene) => say`Round ${String(round)}: ${who(scene, seat)} is to roll.`,
  DiceRolled: ({ seat, dice, again }, scene) =>
    say`${who(scene, seat)} rolls ${dice.join(" and ")}${again ? ", a double" : ""}.`,
  TokenMoved: ({ seat, steps, to }, scene) =>
    say`${who(scene, seat)} moves ${steps < 0 ? "back " : ""}to ${where(scene, to)}.`,
  CashPaid: payment,
  CardDrawn: ({ seat, text }, scene) =>
    say`${who(scene, seat)} draws a card: ${element("q", { dir: "auto" }, text)}`,
  PlayerJailed: ({ seat }, scene) => say`${who(scene, seat)} goes to jail.`,
  JailTryFailed: ({ seat }, scene) => say`${who(scene, seat)} fails to roll out of jail.`,
  PlayerFreed: ({ seat, by }, scene) => say`${who(scene, seat)} leaves jail ${FREED_BY[by] ?? ""}.`,
  JailCardKept: ({ seat }, scene) => say`${who(scene, seat)} keeps a jail card.`,
  OfferClosed: ({ position, bought }, scene) => (bought ? null : say`${where(scene, position)} is declined.`),
  AuctionOpened: ({ position }, scene) => say`${where(scene, position)} goes to auction.`,
  BidMade: ({ seat, amount }, scene) => say`${who(scene, seat)} bids ${money(amount)}.`,
  BidderPassed: ({ seat }, scene) => say`${who(scene, seat)} passes.`,
  AuctionClosed: ({ position, winner, amount }, scene) =>
    winner === null
      ? say`The bank keeps ${where(scene, position)}.`
      : say`${who(scene, winner)} wins ${where(scene, position)} at auction for ${money(amount)}.`,
  HouseBuilt: ({ seat, position, houses }, scene) =>
    say`${who(scene, seat)} builds on ${where(scene, position)}, which now has ${buildings(houses)}.`,
  DebtIncurred: ({ payer, payee, amount }, scene) =>
    say`${who(scene, payer)} owes ${who(scene, payee)} ${money(amount)}.`,
  TradeProposed({ proposer, to, give, take, mortgaged }, scene) {
    const terms = say`${goods(scene, give, mortgaged)} for ${goods(scene, take, mortgaged)}`;
    return say`${who(scene, proposer)} offers ${who(scene, to)} ${terms}.`;
  },
  TradeClosed({ id, outcome }, scene) {
    const terms = scene.proposal(id);
    if (outcome === "lapsed") return say`A trade lapses.`;
    if (!terms) return say`A trade is ${outcome}.`;
    const proposer = who(scene, terms.proposer);
    if (outcome === "cancelled") return say`${proposer} withdraws an offer.`;
    return say`${who(scene, terms.to)} ${outcome === "accepted" ? "accepts" : "rejects"} the offer from ${proposer}.`;
  },
  PlayerBankrupted: ({ seat, resigned, creditor }, scene) =>
    say`${who(scene, seat)} ${resigned ? "resigns" : "goes bankrupt"}, leaving all to ${who(scene, creditor)}.`,
};

/** @param {Data} data @param {Setting} scene */
function payment(data, scene) {
  const [payer, payee, sum] = [who(scene, data.payer), who(scene, data.payee), money(data.amount)];
  const place = where(scene, data.position ?? 0);
  switch (data.reason) {
    case "starting_cash":
    case "auction":
    case "building":
    case "trade":
    case "bankruptcy":
      return null;
    case "salary":
      return say`${payee} collects a salary of ${sum}.`;
    case "purchase":
      return say`${payer} buys ${place} for ${sum}.`;
    case "rent":
      return say`${payer} pays ${payee} ${sum} rent for ${place}.`;
    case "building_sale":
      return say`${payee} raises ${sum} from the buildings on ${place}.`;
    case "mortgage":
      return say`${payee} mortgages ${place} for ${sum}.`;
    case "redemption":
      return say`${payer} lifts the mortgage on ${place} for ${sum}.`;
    case "jail_fine":
      return say`${payer} pays a fine of ${sum}.`;
    case "repairs":
      return say`${payer} pays ${sum} for repairs.`;
    default:
      return typeof data.payer === "number"
        ? say`${payer} pays ${payee} ${sum}.`
        : say`${payee} gets ${sum} from ${payer}.`;
  }
}
