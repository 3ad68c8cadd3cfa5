/** The controls for the player's own seat: take it back from a bot, leave, or resign. */

import { api, gamePath } from "../api.js";
import { element } from "../dom.js";
import { actionButton, buttonRow, panel } from "./components.js";
import { confirmAction } from "./confirm.js";
import { hasStandIn } from "./seats.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Send, Table } from "./components.js" */

/** @type {Record<string, string>} */
const CONSEQUENCES = {
  frees: "You give up your seat, and someone else may take it.",
  bot: "A bot plays on in your seat for the rest of the game. You cannot come back, and it cannot count as your win.",
  concedes: "You lose the game, and cannot take it back.",
};
const UNKNOWN_CONSEQUENCE = "You stop playing, and cannot take it back. The game may go on without you.";
const EXITS_TIMEOUT_MS = 3_000;

/** @param {Table} game @param {Send} send */
export function createResumePanel(game, send) {
  const root = panel(
    "table-stand-in",
    "Your seat",
    element("p", { role: "status" }, "Your time ran out, so a bot is playing for you."),
    game.offers("RESUME")
      ? buttonRow(actionButton("Take my seat back", () => send({ type: "RESUME" }), "primary"))
      : element("p", { class: "table-note" }, "Make a move to take your seat back."),
  );

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    root.hidden = !hasStandIn(snapshot);
  }
  return { root, draw };
}

/** @param {Table} game @param {Send} send */
export function createExitButtons(game, send) {
  let isPlaying = false;
  /** @returns {boolean} */
  const mayExit = () => isPlaying && !(leave.hidden && resign.hidden);
  const leave = actionButton(
    "Leave",
    async () => (!isPlaying || (await confirmExit(game, "Leave", mayExit))) && game.leave("/"),
    "quiet",
  );
  const resign = actionButton(
    "Resign",
    async () => (await confirmExit(game, "Resign", mayExit)) && send({ type: "RESIGN" }),
    "quiet",
  );
  const watching = element("p", { class: "table-note" }, "You are watching this game.");
  const root = element("div", { class: "table-exits" }, watching, resign, leave);

  /** @param {Snapshot<unknown>} snapshot */
  function draw({ status, seat }) {
    isPlaying = status === "playing";
    root.hidden = status === "finished";
    watching.hidden = seat !== null;
    leave.hidden = seat === null || !game.offers("LEAVE");
    resign.hidden = seat === null || !isPlaying || !game.offers("RESIGN");
  }
  return { root, draw };
}

/**
 * Says what leaving or resigning would do now, and asks whether to go on.
 * @param {Table} game @param {"Leave" | "Resign"} action @param {() => boolean} stands
 */
async function confirmExit(game, action, stands) {
  const verb = action.toLowerCase();
  const exits = await Promise.race([
    api("GET", `${gamePath(game)}/exits`).catch(() => null),
    new Promise((resolve) => setTimeout(resolve, EXITS_TIMEOUT_MS)),
  ]);
  if (exits?.[verb] === "nothing") throw new Error(`You cannot ${verb} just now.`);
  const text = CONSEQUENCES[exits?.[verb]] ?? UNKNOWN_CONSEQUENCE;
  return confirmAction({ title: `${action} this game?`, text, action, stands });
}
