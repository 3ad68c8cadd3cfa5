/**
 * The lobby of a game that has room for players: the invitation link, and buttons to fill seats and start.
 */

import { element, setText } from "../dom.js";
import { randomKey } from "../retry.js";
import { toast } from "../toast.js";
import { actionButton, buttonRow, panel } from "./components.js";
import { allows, gameUrl } from "./start.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Send, Table } from "./components.js" */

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

/** @param {Table} game @param {Send} send */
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
  const title = element("h2");
  const root = panel(
    "table-lobby",
    "Lobby",
    title,
    statusLine,
    code,
    element("div", { class: "table-entry" }, link, copy),
    buttonRow(...Object.values(buttons)),
  );

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    const isWaiting = snapshot.status === "waiting";
    const isOpen = snapshot.status === "playing" && snapshot.seats.length < game.openSeats;
    /** @param {string} type */
    const may = (type) => game.offers(type) && allows(snapshot, type);
    root.hidden = !(isWaiting || may("JOIN") || (isOpen && game.offers("JOIN")));
    for (const [type, button] of Object.entries(buttons)) button.hidden = !may(type);
    setText(title, isWaiting ? "Waiting for players" : "Open table");
    setText(
      statusLine,
      statusText(may) ?? (isWaiting ? "Play has not begun yet." : "Others may still join."),
    );
  }
  return { root, draw };
}

/** @param {(type: string) => boolean} may */
function statusText(may) {
  if (may("JOIN")) return "There is room for you at this table.";
  if (may("READY")) return "Play can begin once you are ready.";
  if (may("START")) return "Everyone is ready. Start when you like.";
  if (may("ADD_BOT")) return "Invite a friend, or let a bot sit in.";
  return null;
}
