/** The prompt for the pending decision, and its controls when the decision is the viewer's. */

import { whileBusy } from "/static/js/busy.js";
import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { hasStandIn } from "/static/js/table/seats.js";
import { commandButton, numberField, propertyButtons } from "./controls.js";
import { partyName, sentence, squareName } from "./format.js";
import { money } from "./layout.js";
import { token } from "./pieces.js";
import { estateOf, playerAt } from "./view.js";

/** @typedef {import("./view.js").RenderContext} RenderContext */

const TURN_COMMANDS = [
  "ROLL",
  "PAY_FINE",
  "USE_JAIL_CARD",
  "BUY",
  "DECLINE",
  "END_TURN",
  "DECLARE_BANKRUPTCY",
];

/** @param {RenderContext} context */
export function prompt(context) {
  const { view, me } = context;
  if (view.waitingFor === null)
    return view.phase === "over" ? "The game is over." : "Waiting for the game to start.";
  const mine = view.waitingFor === me?.seat;
  const name = partyName(context, view.waitingFor);
  if (mine && hasStandIn(context.snapshot)) return "Move to take over from the bot.";
  const [debt] = view.debts;
  if (view.phase === "debt" && debt) {
    const owing = sentence`${partyName(context, debt.payee)} ${money(debt.amount)}`;
    return mine ? sentence`You owe ${owing}.` : sentence`${name} owes ${owing}.`;
  }
  if (view.auction) {
    const lot = squareName(context, view.auction.position);
    return mine ? sentence`Auction of ${lot}: your bid.` : sentence`Auction of ${lot}: ${name} to bid.`;
  }
  if (view.offer !== null) {
    return mine
      ? sentence`Buy ${squareName(context, view.offer)}?`
      : sentence`${name} may buy ${squareName(context, view.offer)}.`;
  }
  if (view.phase === "end_turn")
    return mine ? "Anything more this turn?" : sentence`${name} is finishing the turn.`;
  if (playerAt(view, view.waitingFor)?.inJail)
    return mine ? "You are in jail." : sentence`${name} is in jail.`;
  return mine ? "Your roll." : sentence`${name} to roll.`;
}

/** @param {RenderContext} context */
export function decisionControls(context) {
  const { view, me, legal } = context;
  const steps = legal
    .filter(({ type }) => TURN_COMMANDS.includes(type))
    .map((step) => commandButton(context, step));
  const parts = [];
  if (view.phase === "auction" && view.auction) parts.push(...auction(context, view.auction));
  if (me && view.waitingFor === me.seat) {
    const cannotAfford = view.phase === "buy" && !legal.some(({ type }) => type === "BUY");
    if (view.phase === "debt" || cannotAfford) parts.push(...waysToRaiseCash(context, me));
    else if (view.phase === "roll" && me.inJail)
      parts.push(
        note(
          `A double frees you.${me.jailTries ? ` You have missed ${pluralize(me.jailTries, "time")}.` : ""}`,
        ),
      );
    else if (legal.some(({ type }) => type === "BUILD"))
      parts.push(note("You can build: choose a street of yours."));
  }
  return [...parts, element("div", { class: "boards-buttons" }, ...steps)];
}

/** @param {(Node | string)[]} parts */
function note(...parts) {
  return element("p", { class: "boards-note" }, ...parts);
}

/** @param {RenderContext} context @param {import("./view.js").Player} me */
function waysToRaiseCash(context, me) {
  const ways = estateOf(context.view, me.seat).flatMap(({ position }) => {
    const buttons = propertyButtons(context, position);
    return buttons.length ? [element("li", {}, squareName(context, position), ...buttons)] : [];
  });
  return [
    note(
      `You have only ${money(me.cash)}. ${ways.length ? "Raise more here, or by a trade." : "A trade could raise more."}`,
    ),
    element("ul", { class: "boards-ways" }, ...ways),
  ];
}

/** @param {RenderContext} context @param {import("./view.js").Auction} lot */
function auction(context, { position, bid, leader, bidders }) {
  const standing = [
    note(
      leader === null ? "No bids yet." : sentence`${partyName(context, leader)} leads with ${money(bid)}.`,
      " Still in: ",
      ...bidders.flatMap((seat) => [
        token(seat),
        element("span", { class: "spoken" }, partyName(context, seat)),
      ]),
    ),
  ];
  const pass = context.legal.find(({ type }) => type === "PASS");
  if (!pass) return standing;
  const bids = context.legal.filter(({ type }) => type === "BID");
  const buttons = bids.map((offer) => commandButton(context, offer));
  const choices = element("div", { class: "boards-buttons" }, ...buttons);
  if (!bids.length) return [...standing, commandButton(context, pass)];
  const amount = numberField("Your own bid", {
    min: String(bid + 1),
    max: String(context.me?.cash),
    required: "",
    "data-key": "amount",
  });
  const submit = element("button", { class: "button" }, "Bid");
  const form = element("form", { class: "boards-bid" }, amount.label, submit, commandButton(context, pass));
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () => context.send({ type: "BID", position, amount: amount.input.valueAsNumber }));
  };
  return [...standing, choices, form];
}

/** The card that the last roll drew. @param {RenderContext} context */
export function drawnCard(context) {
  const { card } = context.view;
  if (!card) return "";
  const caption = element(
    "figcaption",
    {},
    sentence`${element("bdi", {}, card.deck)} · ${partyName(context, card.seat)}`,
  );
  return element("figure", { class: "boards-card" }, caption, element("p", { dir: "auto" }, card.text));
}
