/** Open trades, and the dialog that composes one. */

import { onSubmit } from "/static/js/busy.js";
import { element, setText } from "/static/js/dom.js";
import { commandButton, numberField } from "./controls.js";
import { swatch } from "./deed.js";
import { describeBundle, partyName, propertyStatus, seatName, sentence, squareName } from "./format.js";
import { money } from "./layout.js";
import { estateOf, playerAt } from "./view.js";

/** @typedef {import("./view.js").RenderContext} RenderContext */

/** @param {RenderContext} context */
export function openTrades(context) {
  const { view, me, legal } = context;
  const mortgaged = view.properties.filter((held) => held.mortgaged).map(({ position }) => position);
  return view.trades.map(({ id, proposer, to, give, take }) => {
    const answers = legal.filter(({ tradeId }) => tradeId === id).reverse();
    if (proposer === me?.seat) answers.push({ type: "CANCEL_TRADE", tradeId: id });
    const offers = proposer === me?.seat ? "You offer" : sentence`${partyName(context, proposer)} offers`;
    const terms = sentence`${describeBundle(context, give, mortgaged)} for ${describeBundle(context, take, mortgaged)}`;
    return element(
      "article",
      { class: answers.length > 0 ? "boards-offer yours" : "boards-offer", "aria-label": "Trade" },
      element("p", {}, sentence`${offers} ${to === me?.seat ? "you" : partyName(context, to)} ${terms}.`),
      element("div", { class: "boards-buttons" }, ...answers.map((answer) => commandButton(context, answer))),
    );
  });
}

/**
 * The fields for one side of a trade. The player's input is preserved when the game updates.
 * @param {string} legend
 */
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

  /** @param {RenderContext} context @param {number} seat */
  function draw(context, seat) {
    const player = playerAt(context.view, seat);
    const estate = estateOf(context.view, seat);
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
        const about = element("small", {}, propertyStatus(held));
        return element(
          "label",
          { class: "boards-check" },
          box,
          swatch(context, held.position),
          squareName(context, held.position),
          about,
        );
      }),
    );
  }

  return { fieldset, read, draw };
}

/** @param {() => RenderContext} current */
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
    const context = current();
    if (!context.me || playerAt(context.view, Number(partner.value))?.bankrupt) return dialog.close();
    give.draw(context, context.me.seat);
    take.draw(context, Number(partner.value));
  }

  function open() {
    const context = current();
    const others = context.view.players.filter(
      ({ seat, bankrupt }) => seat !== context.me?.seat && !bankrupt,
    );
    partner.replaceChildren(...others.map(({ seat }) => new Option(seatName(context, seat), String(seat))));
    form.reset();
    problem.replaceChildren();
    draw();
    dialog.showModal();
  }

  partner.onchange = draw;
  cancel.onclick = () => dialog.close();
  onSubmit(form, problem, async () => {
    await current().send({
      type: "PROPOSE_TRADE",
      to: Number(partner.value),
      give: give.read(),
      take: take.read(),
    });
    dialog.close();
  });
  return { dialog, draw, open };
}
