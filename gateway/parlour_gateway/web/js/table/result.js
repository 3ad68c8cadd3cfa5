/** The result panel: how the game ended, with the rematch and replay buttons. */

import { bidiIsolate, element, setText } from "../dom.js";
import { pageOf } from "../kinds.js";
import { heading, listOf } from "../words.js";
import { buttonRow, panel } from "./components.js";
import { createRematch } from "./rematch.js";
import { replayUrl } from "./start.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Table } from "./components.js" */

/** @type {Record<string, string>} */
const REASONS = {
  resigned: "The game ended by resignation.",
  abandoned: "Nobody was left at the table.",
};

/** @param {Table} game @param {Record<string, string>} [ownReasons] */
export function createResult(game, ownReasons) {
  const reasons = new Map(Object.entries({ ...REASONS, ...ownReasons }));
  const headline = element("h2", {});
  const reason = element("p", { class: "table-note" });
  const rematch = createRematch(game);
  const again = element("a", { class: "button primary", href: pageOf(game.kind) }, "New game");
  again.hidden = game.offers("REMATCH");
  const replay = element("a", { class: "button", href: replayUrl(game) }, "Watch the replay");
  const message = element("div", { role: "status" }, headline, reason);
  const root = panel(
    "table-result",
    "Result",
    message,
    rematch.news,
    buttonRow(...rematch.buttons, again, replay),
  );

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    const { result } = snapshot;
    root.hidden = result === null;
    if (result === null) return;
    setText(headline, headlineOf(snapshot, result.winners));
    setText(reason, reasons.get(result.reason) ?? heading(result.reason));
    rematch.draw(snapshot);
  }
  return { root, draw };
}

/** @param {Snapshot<unknown>} snapshot @param {number[]} winners */
function headlineOf({ seat: mine, seats }, winners) {
  if (winners.length === 0) return "No winner";
  const others = seats.filter(({ seat }) => seat !== mine && winners.includes(seat));
  const names = others.map(({ name }) => bidiIsolate(name));
  const isMine = mine !== null && winners.includes(mine);
  const who = listOf(isMine ? ["You", ...names] : names);
  return `${who} ${isMine || names.length > 1 ? "win" : "wins"}`;
}
