/** Open trades, and the dialog that composes one. */

import { element, setText } from "../dom.js";
import { commandButton, numberField, whileBusy } from "./controls.js";
import { swatch } from "./deed.js";
import { money } from "./layout.js";
import { estateOf, playerAt } from "./view.js";
import { condition, goods, say, seatName, where, who } from "./words.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @param {Scene} scene */
export function openTrades(scene) {
  const { view, me, legal } = scene;
  const mortgaged = view.properties.filter((held) => held.mortgaged).map(({ position }) => position);
  return view.trades.map(({ id, proposer, to, give, take }) => {
    const answers = legal.filter(({ tradeId }) => tradeId === id).reverse();
    if (proposer === me?.seat) answers.push({ type: "CANCEL_TRADE", tradeId: id });
    const offers = proposer === me?.seat ? "You offer" : say`${who(scene, proposer)} offers`;
    const terms = say`${goods(scene, give, mortgaged)} for ${goods(scene, take, mortgaged)}`;
    return element(
      "article",
      { class: "boards-offer", "aria-label": "Trade" },
      element("p", {}, say`${offers} ${to === me?.seat ? "you" : who(scene, to)} ${terms}.`),
      element("div", { class: "boards-buttons" }, ...answers.map((answer) => commandButton(scene, answer))),
    );
  });
}

/** One side of the trade. What was entered for a seat stays while the game moves on. @param {string} legend */
function createSide(legend) {
  const cash = numberField("Cash", { placeholder: "0" });
  const cards = numberField("Jail cards", { placeholder: "0" });
  const has = element("p", { class: "boards-note" });
  const deeds = element("div", { class: "boards-picks" });
  const fieldset = element(
    "fieldset",
    {},
    element("legend", {}, legend),
    has,
    cash.label,
    cards.label,
    deeds,
  );
  let listed = "";

  const read = () => ({
    cash: cash.input.valueAsNumber || 0,
    jailCards: cards.input.valueAsNumber || 0,
    properties: [...deeds.querySelectorAll("input")]
      .filter((box) => box.checked)
      .map((box) => Number(box.value)),
  });

  /** @param {Scene} scene @param {number} seat */
  function draw(scene, seat) {
    const player = playerAt(scene.view, seat);
    const estate = estateOf(scene.view, seat);
    setText(has, `${money(player?.cash ?? 0)} in hand${estate.length ? "" : ", and no deeds"}`);
    cards.label.hidden = !player?.jailCards;
    if (cards.label.hidden) cards.input.value = "";
    if (listed === JSON.stringify(estate)) return;
    listed = JSON.stringify(estate);
    const { properties } = read();
    deeds.replaceChildren(
      ...estate.map((held) => {
        const box = element("input", { type: "checkbox", value: String(held.position) });
        box.checked = properties.includes(held.position);
        const about = element("small", {}, condition(held));
        return element(
          "label",
          { class: "boards-check" },
          box,
          swatch(scene, held.position),
          where(scene, held.position),
          about,
        );
      }),
    );
  }

  return { fieldset, read, draw };
}

/** @param {() => Scene} current */
export function createTradeDialog(current) {
  const partner = element("select");
  const [give, take] = [createSide("You give"), createSide("You get")];
  const problem = element("p", { class: "problem", role: "alert" });
  const cancel = element("button", { type: "button", class: "button" }, "Cancel");
  const submit = element("button", { class: "button primary" }, "Send the offer");
  const form = element(
    "form",
    {},
    element("h2", {}, "Propose a trade"),
    element("label", {}, "Trade with", partner),
    element("div", { class: "boards-sides" }, give.fieldset, take.fieldset),
    problem,
    element("div", { class: "actions" }, cancel, submit),
  );
  const dialog = element("dialog", { class: "boards-trade", "aria-label": "Propose a trade" }, form);

  function draw() {
    const scene = current();
    if (!scene.me) return dialog.close();
    give.draw(scene, scene.me.seat);
    take.draw(scene, Number(partner.value));
  }

  function open() {
    const scene = current();
    const others = scene.view.players.filter(({ seat, bankrupt }) => seat !== scene.me?.seat && !bankrupt);
    partner.replaceChildren(...others.map(({ seat }) => new Option(seatName(scene, seat), String(seat))));
    form.reset();
    problem.replaceChildren();
    draw();
    dialog.showModal();
  }

  partner.onchange = draw;
  cancel.onclick = () => dialog.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    const command = {
      type: "PROPOSE_TRADE",
      to: Number(partner.value),
      give: give.read(),
      take: take.read(),
    };
    const propose = () =>
      current()
        .send(command)
        .then(() => dialog.close());
    whileBusy(submit, propose, (reason) => setText(problem, reason));
  };
  return { dialog, draw, open };
}
