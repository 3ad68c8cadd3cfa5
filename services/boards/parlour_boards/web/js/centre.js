/** The middle of the board: its name, the dice, the round and what the bank holds. */

import { element, setText } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { money } from "./layout.js";
import { reducedMotion } from "./pieces.js";

/** For each die face, the indexes of its pips in a 3 by 3 grid. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {HTMLElement} centre */
export function createCentre(centre) {
  const name = element("h2", { dir: "auto" });
  const faces = [0, 1].map(() =>
    element("span", { class: "boards-die" }, ...Array.from({ length: 9 }, () => element("i"))),
  );
  const dice = element("div", { class: "boards-dice", role: "img" }, ...faces);
  const facts = element("p");
  centre.append(element("div", { class: "boards-centre" }, name, dice, facts));

  /** @param {import("./view.js").RenderContext} context @param {import("./view.js").GameEvent[]} events */
  return function draw({ view }, events) {
    setText(name, view.name);
    dice.ariaLabel = view.dice[0] ? `Dice: ${view.dice.join(" and ")}` : "The dice have not been rolled";
    const rolled = events.some(({ type }) => type === "DiceRolled");
    for (const [index, face] of faces.entries()) {
      const pips = PIPS[view.dice[index] ?? 0] ?? "";
      for (const [cell, pip] of [...face.children].entries())
        pip.classList.toggle("pip", pips.includes(String(cell)));
      if (rolled && !reducedMotion.matches) {
        face.animate(
          { rotate: [index ? "200deg" : "-160deg", "0deg"], scale: [0.6, 1] },
          { duration: 350, easing: "ease-out" },
        );
      }
    }
    const known = [
      view.round > 0 && `Round ${view.round}${view.maxRounds ? ` of ${view.maxRounds}` : ""}`,
      view.rules.vacationCash && `Vacation pot ${money(view.pot)}`,
      view.housesLeft !== null &&
        `${pluralize(view.housesLeft, "house")}, ${pluralize(view.hotelsLeft ?? 0, "hotel")} left`,
    ];
    // Non-breaking spaces let a line wrap only between facts, never within one.
    setText(facts, known.flatMap((fact) => (fact ? fact.replaceAll(" ", "\u00a0") : [])).join(" · "));
  };
}
