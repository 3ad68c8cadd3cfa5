/**
 * The lobby of a game that is waiting for players: the invitation link, and buttons to fill seats and start.
 */

import { element, setText } from "../dom.js";
import { randomKey } from "../retry.js";
import { toast } from "../toast.js";
import { actionButton, buttonRow, panel } from "./components.js";
import { allows, gameUrl } from "./start.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Send } from "./components.js" */

// A longer id is too long to read aloud, so it is shared only through the link.
const MAX_CODE_LENGTH = 12;

/**
 * The button that joins a game. It sends the player's own entropy, so that the server alone cannot choose the
 * deal.
 * @param {Send} send
 */
export function joinButton(send) {
  return actionButton("Take a seat", () => send({ type: "JOIN", entropy: randomKey() }), "primary");
}

/** @param {{kind: string, id: string}} game @param {Send} send */
export function createLobby(game, send) {
  const link = element("input", { readonly: "", "aria-label": "Invitation link" });
  link.value = location.origin + gameUrl(game);
  link.onfocus = () => link.select();
  const copy = actionButton("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      toast("Link copied. Send it to a friend.");
    } catch {
      // The Clipboard API is unavailable on plain-HTTP origins.
      link.focus();
      toast("The link is selected, ready for you to copy.");
    }
  });
  const code = element("p", { class: "room-code" }, "Room code ", element("strong", {}, game.id));
  code.hidden = game.id.length > MAX_CODE_LENGTH;
  const buttons = {
    JOIN: joinButton(send),
    READY: actionButton("I am ready", () => send({ type: "READY" }), "primary"),
    START: actionButton("Start game", () => send({ type: "START" }), "primary"),
    ADD_BOT: actionButton("Add a bot", () => send({ type: "ADD_BOT" })),
  };
  const statusLine = element("p", { class: "table-note", role: "status" });
  const root = panel(
    "table-lobby",
    "Lobby",
    element("h2", {}, "Waiting for players"),
    statusLine,
    code,
    element("div", { class: "table-entry" }, link, copy),
    buttonRow(...Object.values(buttons)),
  );

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    root.hidden = snapshot.status !== "waiting";
    for (const [type, button] of Object.entries(buttons)) button.hidden = !allows(snapshot, type);
    setText(statusLine, statusText(snapshot));
  }
  return { root, draw };
}

/** @param {Snapshot<unknown>} snapshot */
function statusText(snapshot) {
  if (allows(snapshot, "JOIN")) return "There is room for you at this table.";
  if (allows(snapshot, "READY")) return "Play can begin once you are ready.";
  if (allows(snapshot, "START")) return "Everyone is ready. Start when you like.";
  if (allows(snapshot, "ADD_BOT")) return "Invite a friend, or let a bot sit in.";
  return "Play has not begun yet.";
}
