/** What play is waiting for, with the means to answer if it is waiting for the viewer. */

import { counted } from "../counting.js";
import { element } from "../dom.js";
import { toast } from "../toast.js";
import { commandButton, managingButtons, numberField, whileBusy } from "./controls.js";
import { money } from "./layout.js";
import { token } from "./pieces.js";
import { estateOf, playerAt } from "./view.js";
import { say, where, who } from "./words.js";

/** @typedef {import("./view.js").Scene} Scene */

const STEPS = ["ROLL", "PAY_FINE", "USE_JAIL_CARD", "BUY", "DECLINE", "END_TURN", "DECLARE_BANKRUPTCY"];

/** @param {Scene} scene */
export function prompt(scene) {
  const { view, me } = scene;
  if (view.waitingFor === null)
    return view.phase === "over" ? "The game is over." : "Waiting for the game to start.";
  const mine = view.waitingFor === me?.seat;
  const name = who(scene, view.waitingFor);
  const [debt] = view.debts;
  if (view.phase === "debt" && debt) {
    const owing = say`${who(scene, debt.payee)} ${money(debt.amount)}`;
    return mine ? say`You owe ${owing}.` : say`${name} owes ${owing}.`;
  }
  if (view.auction) return mine ? "Auction: your bid." : say`Auction: ${name} to bid.`;
  if (view.offer !== null) {
    return mine ? say`Buy ${where(scene, view.offer)}?` : say`${name} may buy ${where(scene, view.offer)}.`;
  }
  if (view.phase === "end_turn")
    return mine ? "Anything more this turn?" : say`${name} is finishing the turn.`;
  if (playerAt(view, view.waitingFor)?.inJail) return mine ? "You are in jail." : say`${name} is in jail.`;
  return mine ? "Your roll." : say`${name} to roll.`;
}

/** @param {Scene} scene */
export function decision(scene) {
  const { view, me, legal, layout } = scene;
  const price = layout.deeds?.find(({ position }) => position === view.offer)?.price ?? 0;
  const steps = legal
    .filter(({ type }) => STEPS.includes(type))
    .map((step) => commandButton(scene, step, step.type === "BUY" ? `Buy for ${money(price)}` : undefined));
  const parts = [];
  if (view.phase === "auction" && view.auction) parts.push(...auction(scene, view.auction));
  if (me && view.waitingFor === me.seat) {
    const cannotAfford = view.phase === "buy" && !legal.some(({ type }) => type === "BUY");
    if (view.phase === "debt" || cannotAfford) parts.push(...waysToRaiseCash(scene, me));
    else if (view.phase === "roll" && me.inJail)
      parts.push(
        note(
          `A double frees you.${me.jailTries ? ` You have missed ${counted(me.jailTries, "time")}.` : ""}`,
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

/** @param {Scene} scene @param {import("./view.js").Player} me */
function waysToRaiseCash(scene, me) {
  const ways = estateOf(scene.view, me.seat).flatMap(({ position }) => {
    const buttons = managingButtons(scene, position);
    return buttons.length ? [element("li", {}, where(scene, position), ...buttons)] : [];
  });
  return [
    note(
      `You have only ${money(me.cash)}. ${ways.length ? "Raise more here, or by a trade." : "A trade could raise more."}`,
    ),
    element("ul", { class: "boards-ways" }, ...ways),
  ];
}

/** @param {Scene} scene @param {import("./view.js").Auction} lot */
function auction(scene, { position, bid, leader, bidders }) {
  const standing = [
    element("p", {}, leader === null ? "No bids yet." : say`${who(scene, leader)} leads with ${money(bid)}.`),
    note(
      "Still in: ",
      ...bidders.flatMap((seat) => [
        token(seat),
        element("span", { class: "boards-unseen" }, who(scene, seat)),
      ]),
    ),
  ];
  const pass = scene.legal.find(({ type }) => type === "PASS");
  if (!pass) return standing;
  const bids = scene.legal.filter(({ type }) => type === "BID");
  const buttons = bids.map((offer) => commandButton(scene, offer, `Bid ${money(Number(offer.amount))}`));
  const choices = element("div", { class: "boards-buttons" }, ...buttons, commandButton(scene, pass));
  if (!bids.length) return [...standing, choices];
  const amount = numberField("Your own bid", {
    min: String(bid + 1),
    max: String(scene.me?.cash),
    required: "",
    "data-key": "amount",
  });
  const submit = element("button", { class: "button" }, "Bid");
  const form = element("form", { class: "boards-bid" }, amount.label, submit);
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () => scene.send({ type: "BID", position, amount: amount.input.valueAsNumber }), toast);
  };
  return [...standing, choices, form];
}

/** The card that the last roll drew. @param {Scene} scene */
export function drawnCard(scene) {
  const { card } = scene.view;
  if (!card) return "";
  const caption = element("figcaption", {}, say`${element("bdi", {}, card.deck)} · ${who(scene, card.seat)}`);
  return element("figure", { class: "boards-card" }, caption, element("p", { dir: "auto" }, card.text));
}
