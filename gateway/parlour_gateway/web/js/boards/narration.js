/** Events, told as sentences. */

import { element } from "../dom.js";
import { money } from "./layout.js";
import { buildings, goods, say, where, who } from "./words.js";

/**
 * @typedef {import("./view.js").Scene} Scene
 * @typedef {import("./view.js").GameEvent["data"]} Data
 */

/** @type {Record<string, string>} */
const FREED_BY = { fine: "after the fine", card: "with a card", doubles: "on a double" };

/**
 * Null for an event that another one already tells of.
 * @param {Scene} scene @param {import("./view.js").GameEvent} event
 * @param {(id: number) => Data | undefined} proposal Finds the terms of an earlier trade.
 */
export function narrate(scene, { type, data }, proposal) {
  const name = who(scene, data.seat);
  const place = () => where(scene, data.position);
  switch (type) {
    case "TokensPlaced":
      return say`The game began.`;
    case "DiceRolled":
      return say`${name} rolled ${data.dice.join(" and ")}${data.again ? ", a double" : ""}.`;
    case "TokenMoved":
      return say`${name} moved ${data.steps < 0 ? "back " : ""}to ${where(scene, data.to)}.`;
    case "CashPaid":
      return payment(scene, data);
    case "CardDrawn":
      return say`${name} drew a card: ${element("q", { dir: "auto" }, data.text)}`;
    case "PlayerJailed":
      return say`${name} went to jail.`;
    case "JailTryFailed":
      return say`${name} failed to roll out of jail.`;
    case "PlayerFreed":
      return say`${name} left jail ${FREED_BY[data.by] ?? ""}.`;
    case "JailCardKept":
      return say`${name} kept a jail card.`;
    case "OfferClosed":
      return data.bought ? null : say`${place()} was declined.`;
    case "AuctionOpened":
      return say`${place()} went to auction.`;
    case "BidMade":
      return say`${name} bid ${money(data.amount)}.`;
    case "BidderPassed":
      return say`${name} passed.`;
    case "AuctionClosed":
      if (data.winner === null) return say`The bank kept ${place()}.`;
      return say`${who(scene, data.winner)} won ${place()} at auction for ${money(data.amount)}.`;
    case "HouseBuilt":
      return say`${name} built on ${place()}, which now has ${buildings(data.houses)}.`;
    case "DebtIncurred":
      return say`${who(scene, data.payer)} owes ${who(scene, data.payee)} ${money(data.amount)}.`;
    case "TradeProposed": {
      const terms = say`${goods(scene, data.give, data.mortgaged)} for ${goods(scene, data.take, data.mortgaged)}`;
      return say`${who(scene, data.proposer)} offered ${who(scene, data.to)} ${terms}.`;
    }
    case "TradeClosed":
      return tradeOutcome(scene, data.outcome, proposal(data.id));
    case "PlayerBankrupted":
      return say`${name} ${data.resigned ? "resigned" : "went bankrupt"}, leaving all to ${who(scene, data.creditor)}.`;
    case "GameWon": {
      const winners = data.winners
        .flatMap((/** @type {number} */ seat) => [" and ", who(scene, seat)])
        .slice(1);
      return say`${element("span", {}, ...winners)} won the game.`;
    }
    default:
      return null;
  }
}

/** @param {Scene} scene @param {string} outcome @param {Data | undefined} terms */
function tradeOutcome(scene, outcome, terms) {
  if (!terms || outcome === "lapsed") return say`A trade ${outcome === "lapsed" ? "" : "was "}${outcome}.`;
  const proposer = who(scene, terms.proposer);
  if (outcome === "cancelled") return say`${proposer} withdrew an offer.`;
  return say`${who(scene, terms.to)} ${outcome} the offer from ${proposer}.`;
}

/** @param {Scene} scene @param {Data} data */
function payment(scene, data) {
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
      return say`${payee} collected a salary of ${sum}.`;
    case "purchase":
      return say`${payer} bought ${place} for ${sum}.`;
    case "rent":
      return say`${payer} paid ${payee} ${sum} rent for ${place}.`;
    case "building_sale":
      return say`${payee} raised ${sum} from the buildings on ${place}.`;
    case "mortgage":
      return say`${payee} mortgaged ${place} for ${sum}.`;
    case "redemption":
      return say`${payer} lifted the mortgage on ${place} for ${sum}.`;
    case "jail_fine":
      return say`${payer} paid a fine of ${sum}.`;
    case "repairs":
      return say`${payer} paid ${sum} for repairs.`;
    default:
      return typeof data.payer === "number"
        ? say`${payer} paid ${payee} ${sum}.`
        : say`${payee} got ${sum} from ${payer}.`;
  }
}
