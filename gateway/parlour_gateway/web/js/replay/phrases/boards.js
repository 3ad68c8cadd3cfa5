/** Words for the property-trading game's events. */

import { api } from "../../api.js";
import { describeSquare, money } from "../../boards/layout.js";
import { isolated } from "../../dom.js";
import { counted } from "./table.js";

/** @import { Phrases, Who } from "./table.js" */

/** @type {Record<string, string>} */
const FREED_BY = { fine: "by paying the fine", card: "with a card", doubles: "with a double" };

/** @param {number | string} name A seat, "bank" or "pot". @param {Who} who */
const party = (name, who) => (typeof name === "number" ? who(name) : `the ${name}`);

/** @param {{id: string}} game @returns {Promise<Phrases>} */
export async function phrasesFor({ id }) {
  const layout = await api("GET", `/api/games/${id}/board`);
  const square = (/** @type {number} */ position) => isolated(describeSquare(layout, position).title);

  /** @param {{cash: number, properties: number[], jailCards: number}} goods */
  function listed({ cash, properties, jailCards }) {
    const parts = properties.map(square);
    if (cash) parts.push(money(cash));
    if (jailCards) parts.push(counted(jailCards, "jail card"));
    return new Intl.ListFormat("en").format(parts) || "nothing";
  }

  return {
    CashPaid({ payer, payee, amount, reason }, who) {
      const sum = `${money(amount)} (${reason.replaceAll("_", " ")})`;
      return typeof payer === "number"
        ? `${who(payer)} pays ${party(payee, who)} ${sum}.`
        : `${party(payee, who)} collects ${sum}.`;
    },
    TurnStarted: ({ seat, round }, who) => `Round ${round}: ${who(seat)} is to roll.`,
    DiceRolled: ({ seat, dice }, who) => `${who(seat)} rolls ${dice.join(" and ")}.`,
    TokenMoved: ({ seat, to }, who) => `${who(seat)} lands on ${square(to)}.`,
    PlayerJailed: ({ seat }, who) => `${who(seat)} goes to jail.`,
    JailTryFailed: ({ seat }, who) => `${who(seat)} misses the double.`,
    PlayerFreed: ({ seat, by }, who) => `${who(seat)} leaves jail ${FREED_BY[by]}.`,
    CardDrawn: ({ seat, text }, who) => `${who(seat)} draws “${isolated(text)}”`,
    JailCardKept: ({ seat }, who) => `${who(seat)} keeps a jail card.`,
    OfferClosed: ({ position, bought }) => (bought ? null : `${square(position)} is declined.`),
    DeedPassed: ({ position, owner }, who) => `${square(position)} goes to ${party(owner ?? "bank", who)}.`,
    AuctionOpened: ({ position }) => `${square(position)} is up for auction.`,
    BidMade: ({ seat, amount }, who) => `${who(seat)} bids ${money(amount)}.`,
    BidderPassed: ({ seat }, who) => `${who(seat)} passes.`,
    AuctionClosed: ({ position, winner }) =>
      winner === null ? `Nobody bids for ${square(position)}.` : null,
    HouseBuilt: ({ seat, position, houses }, who) =>
      `${who(seat)} builds a ${houses === 5 ? "hotel" : "house"} on ${square(position)}.`,
    HousesSold: ({ seat, position, houses }, who) =>
      `${who(seat)} sells down to ${counted(houses, "house")} on ${square(position)}.`,
    PropertyMortgaged: ({ seat, position }, who) => `${who(seat)} mortgages ${square(position)}.`,
    MortgageLifted: ({ seat, position }, who) => `${who(seat)} lifts the mortgage on ${square(position)}.`,
    DebtIncurred: ({ payer, payee, amount }, who) =>
      `${who(payer)} owes ${party(payee, who)} ${money(amount)}.`,
    TradeProposed: ({ proposer, to, give, take }, who) =>
      `${who(proposer)} offers ${who(to)} ${listed(give)} for ${listed(take)}.`,
    TradeClosed: ({ outcome }) => (outcome === "lapsed" ? "A trade lapses." : `The trade is ${outcome}.`),
    PlayerBankrupted: ({ seat, resigned }, who) => `${who(seat)} ${resigned ? "resigns" : "is bankrupt"}.`,
  };
}
