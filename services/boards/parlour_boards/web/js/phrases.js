/** Phrases that turn events into sentences, for the game log and for replays. */

import { element } from "/static/js/dom.js";
import { buildings, describeBundle, partyName, sentence, squareName } from "./format.js";
import { money } from "./layout.js";

/**
 * @typedef {import("./view.js").GameEvent["data"]} Data
 * @typedef {import("./format.js").NameContext & {proposal: (id: number) => Data | undefined}} PhraseContext
 *   `proposal` finds the terms of an earlier trade.
 */

/** @type {Record<string, string>} */
const FREED_BY = { fine: "after the fine", card: "with a card", doubles: "on a double" };

/**
 * Phrases by event type. An event that another event already describes has no phrase, or its phrase returns
 * null.
 * @type {Record<string, (data: Data, context: PhraseContext) => HTMLElement | null>}
 */
export const PHRASES = {
  TurnStarted: ({ seat, round }, context) =>
    sentence`Round ${String(round)}: ${partyName(context, seat)} is to roll.`,
  DiceRolled: ({ seat, dice, again }, context) =>
    sentence`${partyName(context, seat)} rolls ${dice.join(" and ")}${again ? ", a double" : ""}.`,
  TokenMoved: ({ seat, steps, to }, context) =>
    sentence`${partyName(context, seat)} moves ${steps < 0 ? "back " : ""}to ${squareName(context, to)}.`,
  CashPaid: payment,
  CardDrawn: ({ seat, text }, context) =>
    sentence`${partyName(context, seat)} draws a card: ${element("q", { dir: "auto" }, text)}`,
  PlayerJailed: ({ seat }, context) => sentence`${partyName(context, seat)} goes to jail.`,
  JailTryFailed: ({ seat }, context) => sentence`${partyName(context, seat)} fails to roll out of jail.`,
  PlayerFreed: ({ seat, by }, context) =>
    sentence`${partyName(context, seat)} leaves jail ${FREED_BY[by] ?? ""}.`,
  JailCardKept: ({ seat }, context) => sentence`${partyName(context, seat)} keeps a jail card.`,
  OfferClosed: ({ position, bought }, context) =>
    bought ? null : sentence`${squareName(context, position)} is declined.`,
  AuctionOpened: ({ position }, context) => sentence`${squareName(context, position)} goes to auction.`,
  BidMade: ({ seat, amount }, context) => sentence`${partyName(context, seat)} bids ${money(amount)}.`,
  BidderPassed: ({ seat }, context) => sentence`${partyName(context, seat)} passes.`,
  AuctionClosed: ({ position, winner, amount }, context) =>
    winner === null
      ? sentence`The bank keeps ${squareName(context, position)}.`
      : sentence`${partyName(context, winner)} wins ${squareName(context, position)} at auction for ${money(amount)}.`,
  HouseBuilt: ({ seat, position, houses }, context) =>
    sentence`${partyName(context, seat)} builds on ${squareName(context, position)}, which now has ${buildings(houses)}.`,
  DebtIncurred: ({ payer, payee, amount }, context) =>
    sentence`${partyName(context, payer)} owes ${partyName(context, payee)} ${money(amount)}.`,
  TradeProposed({ proposer, to, give, take, mortgaged }, context) {
    const terms = sentence`${describeBundle(context, give, mortgaged)} for ${describeBundle(context, take, mortgaged)}`;
    return sentence`${partyName(context, proposer)} offers ${partyName(context, to)} ${terms}.`;
  },
  TradeClosed({ id, outcome }, context) {
    const terms = context.proposal(id);
    if (outcome === "lapsed") return sentence`A trade lapses.`;
    if (!terms) return sentence`A trade is ${outcome}.`;
    const proposer = partyName(context, terms.proposer);
    if (outcome === "cancelled") return sentence`${proposer} withdraws an offer.`;
    return sentence`${partyName(context, terms.to)} ${outcome === "accepted" ? "accepts" : "rejects"} the offer from ${proposer}.`;
  },
  PlayerBankrupted: ({ seat, resigned, creditor }, context) =>
    sentence`${partyName(context, seat)} ${resigned ? "resigns" : "goes bankrupt"}, leaving all to ${partyName(context, creditor)}.`,
};

/** @param {Data} data @param {PhraseContext} context */
function payment(data, context) {
  const [payer, payee, sum] = [
    partyName(context, data.payer),
    partyName(context, data.payee),
    money(data.amount),
  ];
  const place = squareName(context, data.position ?? 0);
  switch (data.reason) {
    case "starting_cash":
    case "auction":
    case "building":
    case "trade":
    case "bankruptcy":
      return null;
    case "salary":
      return sentence`${payee} collects a salary of ${sum}.`;
    case "purchase":
      return sentence`${payer} buys ${place} for ${sum}.`;
    case "rent":
      return sentence`${payer} pays ${payee} ${sum} rent for ${place}.`;
    case "building_sale":
      return sentence`${payee} raises ${sum} from the buildings on ${place}.`;
    case "mortgage":
      return sentence`${payee} mortgages ${place} for ${sum}.`;
    case "redemption":
      return sentence`${payer} lifts the mortgage on ${place} for ${sum}.`;
    case "jail_fine":
      return sentence`${payer} pays a fine of ${sum}.`;
    case "repairs":
      return sentence`${payer} pays ${sum} for repairs.`;
    default:
      return typeof data.payer === "number"
        ? sentence`${payer} pays ${payee} ${sum}.`
        : sentence`${payee} gets ${sum} from ${payer}.`;
  }
}
