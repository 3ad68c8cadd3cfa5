/** The result panel: how the game ended, with the rematch and replay buttons. */

import { eventsAfter } from "../api.js";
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
  resigned: "A player resigned.",
  moderated: "A moderator ended this game.",
  abandoned: "Nobody was left at the table.",
};

// A resignation is among a game's last events, though chat and presence may follow it.
const RECENT_EVENTS = 200;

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
  root.hidden = true;

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    const { result } = snapshot;
    const isNews = root.hidden;
    root.hidden = result === null;
    if (result === null) return;
    setText(headline, headlineOf(snapshot, result.winners));
    if (isNews) setText(reason, reasons.get(result.reason) ?? heading(result.reason));
    if (isNews && result.reason === "resigned" && !ownReasons?.resigned) {
      resigner(snapshot, result.winners).then(
        (name) => name && setText(reason, `${name} resigned.`),
        (cause) => console.warn("Could not find who resigned:", String(cause)),
      );
    }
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

/**
 * The name of the player whose resignation ended the game. Among several losers, only the events tell.
 * @param {Snapshot<unknown>} snapshot @param {number[]} winners
 */
async function resigner(snapshot, winners) {
  let losers = snapshot.seats.filter(({ seat }) => !winners.includes(seat));
  if (losers.length > 1) {
    const events = await eventsAfter(snapshot, Math.max(0, snapshot.version - RECENT_EVENTS));
    const last = events.findLast(({ type, data }) => type.includes("Resigned") || data.resigned === true);
    losers = losers.filter(({ seat }) => seat === last?.data.seat);
  }
  const [loser] = losers;
  return loser && (loser.seat === snapshot.seat ? "You" : bidiIsolate(loser.name));
}
