/** The controls for the player's own seat: take it back from a bot, leave, or resign. */

import { element } from "../dom.js";
import { actionButton, buttonRow, panel } from "./components.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Send, Table } from "./components.js" */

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
  function draw({ status, seats, seat: mine }) {
    root.hidden = status !== "playing" || !seats.some(({ seat, auto }) => seat === mine && auto);
  }
  return { root, draw };
}

/** @param {Table} game @param {Send} send */
export function createExitButtons(game, send) {
  const onLeaving = game.openSeats
    ? "You give up your seat."
    : "A bot takes your seat for the rest of the game.";
  let isPlaying = false;
  const leave = actionButton(
    "Leave",
    async () => {
      if (isPlaying && !(await confirmed("Leave", onLeaving))) return;
      await send({ type: "LEAVE" });
      location.assign("/");
    },
    "quiet",
  );
  const resign = actionButton(
    "Resign",
    async () =>
      (await confirmed("Resign", "You concede, and cannot take it back.")) && send({ type: "RESIGN" }),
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

/** @param {string} action @param {string} consequence @returns {Promise<boolean>} */
function confirmed(action, consequence) {
  const title = `${action} this game?`;
  const choices = element(
    "div",
    { class: "actions" },
    element("button", { class: "button", value: "" }, "Keep playing"),
    element("button", { class: "button primary", value: action }, action),
  );
  const form = element(
    "form",
    { method: "dialog" },
    element("h2", {}, title),
    element("p", {}, consequence),
    choices,
  );
  const dialog = element("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === action);
    };
  });
}
