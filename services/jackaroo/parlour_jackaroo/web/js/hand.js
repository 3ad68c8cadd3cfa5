/** The viewer's hand of cards. */

import { element } from "/static/js/dom.js";
import { cardFace, powerOf } from "./cards.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Game } from "./view.js" */

/** @param {(card: string) => void} onPick */
export function createHand(onPick) {
  const root = element("fieldset", { class: "hand", "aria-label": "Your hand" });
  /**
   * Buttons are reused between draws, so that a card keeps its focus and its deal animation plays only once.
   * @type {Map<string, HTMLElement>}
   */
  const buttons = new Map();

  /** @param {Game} game @param {TurnBuilder} builder */
  function draw({ view, seat }, builder) {
    const cards = seat === null ? [] : (view.players[seat]?.hand ?? []);
    root.hidden = cards.length === 0;
    for (const [id, button] of buttons) {
      if (cards.some((card) => card.id === id)) continue;
      button.remove();
      buttons.delete(id);
    }
    for (const [place, card] of cards.entries()) {
      let button = buttons.get(card.id);
      if (!button) {
        const caption = element("span", { class: "reminder" }, powerOf(card, view.ruleset).reminder);
        button = element("button", { type: "button", "data-card": card.id }, cardFace(card), caption);
        button.onclick = () => onPick(card.id);
        buttons.set(card.id, button);
        root.insertBefore(button, root.children[place] ?? null);
      }
      const isStuck =
        builder.legal.length > 0 && view.pendingAttackerIndex === null && !builder.canPlay(card.id);
      button.setAttribute("aria-pressed", String(builder.card === card.id));
      button.setAttribute("aria-disabled", String(builder.legal.length === 0));
      button.classList.toggle("stuck", isStuck);
      button.title = isStuck ? "No move" : "";
    }
  }

  return { root, draw };
}
