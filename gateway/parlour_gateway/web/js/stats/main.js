/** The stats page: this player's record, and each game's cards. */

import { byId } from "../dom.js";
import { importOptional, loadKinds } from "../kinds.js";
import { mountShell } from "../shell.js";
import { toastError } from "../toast.js";
import { createCard } from "./figures.js";
import { record } from "./record.js";
import { winsCard } from "./seats.js";

/** @import { Kind } from "../kinds.js" */
/** @import { Card } from "./figures.js" */

const [left, right] = [byId("left", HTMLElement), byId("right", HTMLElement)];

mountShell();
left.append(createCard({ id: "record", title: "Your record", read: record }));
addGames().catch(toastError);

async function addGames() {
  const cards = (await Promise.all((await loadKinds()).map(cardsOf))).flat();
  const hasLong = cards.some(({ isLong }) => isLong);
  for (const card of cards) (hasLong && !card.isLong ? left : right).append(createCard(card));
}

/** The cards from a game's `stats.js`, or the default if it has none that works. @param {Kind} kind */
async function cardsOf(kind) {
  const own = await importOptional(kind, "stats.js");
  try {
    if (own.cards) return (await own.cards()).map((/** @type {Card} */ { ...card }) => card);
  } catch (cause) {
    console.warn(`The cards function of ${kind.name} failed:`, cause);
  }
  return [winsCard(kind)];
}
