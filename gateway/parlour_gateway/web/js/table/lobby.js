/** The lobby of a game that has room for players: what it waits for, its options and seats, and how to start. */

import { serverNow } from "../clock.js";
import { element, setText } from "../dom.js";
import { pluralize } from "../plural.js";
import { namesOf } from "../words.js";
import { actionButton, buttonRow, panel } from "./components.js";
import { createInvitation } from "./invitation.js";
import { createLobbySeats, takeSeat } from "./lobby-seats.js";
import { createOtherTables } from "./quick-match.js";
import { allows } from "./start.js";

/** @import { Lobby, Snapshot } from "../wire.js" */
/** @import { GameUi, Send, Table } from "./components.js" */

const TICK_MS = 250;

/** @template View @param {Table} game @param {Send} send @param {GameUi<View>} gameUi */
export function createLobby(game, send, gameUi) {
  const buttons = {
    JOIN: actionButton("Take a seat", () => takeSeat(send), "primary"),
    READY: actionButton("I am ready", () => send({ type: "READY" }), "primary"),
    START: actionButton("Start game", () => send({ type: "START" }), "primary"),
    ADD_BOT: actionButton("Add a bot", () => send({ type: "ADD_BOT" })),
  };
  const decline = actionButton("Decline", () => game.leave("/"));
  const title = element("h2");
  const statusLine = element("p", { role: "status" });
  const options = element("p", { class: "table-note table-options" });
  const [countdown, invitation] = [createCountdown(), createInvitation(game)];
  const [seats, others] = [createLobbySeats(game, send, gameUi), createOtherTables(game)];
  const choices = buttonRow(...Object.values(buttons), decline);
  const parts = [title, statusLine, countdown.root, options, choices, invitation, seats.root, others.root];
  const root = panel("table-lobby", "Lobby", ...parts);

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const { lobby, status } = snapshot;
    const isWaiting = status === "waiting";
    const isOpen = status === "playing" && snapshot.seats.length < game.openSeats;
    /** @param {string} type */
    const may = (type) => game.offers(type) && allows(snapshot, type);
    root.hidden = !(isWaiting || may("JOIN") || (isOpen && game.offers("JOIN")));
    for (const [type, button] of Object.entries(buttons)) button.hidden = !may(type);
    decline.hidden = (lobby?.yourSeat ?? null) === null || !game.offers("LEAVE");
    setText(buttons.START, lobby?.held.length ? `Start without ${namesOf(lobby.held)}` : "Start game");
    setText(title, lobby?.quickMatch ? "Quick match" : isWaiting ? "Lobby" : "Open table");
    const otherwise = isWaiting ? "Play has not begun yet." : "Others may still join.";
    setText(statusLine, lobby ? statusText(snapshot, lobby, may) : otherwise);
    setText(options, lobby ? game.describeOptions(lobby.options) : "");
    invitation.hidden = Boolean(
      lobby && (lobby.quickMatch || lobby.removed || freeSeats(snapshot, lobby) === 0),
    );
    for (const part of [countdown, seats, others]) part.draw(snapshot);
  }
  return { root, draw };
}

/** @param {Snapshot<unknown>} snapshot @param {Lobby} lobby */
const freeSeats = ({ seats }, { most, held }) => most - seats.length - held.length;

/** @param {Snapshot<unknown>} snapshot @param {Lobby} lobby @param {(type: string) => boolean} may */
function statusText(snapshot, lobby, may) {
  if (lobby.yourSeat !== null) return "A seat is held for you in this rematch.";
  if (may("JOIN")) return "There is room for you at this table.";
  if (may("READY")) return "Play can begin once you are ready.";
  const { seats } = snapshot;
  const missing = (lobby.starts === "full" ? lobby.most : lobby.least) - seats.length;
  if (missing > 0) {
    const strangers = missing - lobby.held.length;
    const more = strangers > 0 ? [{ name: pluralize(strangers, "more player") }] : [];
    return `Waiting for ${lobby.held.length ? namesOf([...lobby.held, ...more]) : more[0]?.name}.`;
  }
  if (may("START")) return "Everyone here is ready. Start when you like.";
  const unready = seats.filter(({ seat, bot }) => !bot && seat !== lobby.host && !lobby.ready.includes(seat));
  if (unready.length > 0) return `Waiting for ${namesOf(unready)} to be ready.`;
  return lobby.startsAt ? "Everyone here is ready." : "Waiting for the host to start.";
}

/** The time until a quick match starts by itself. */
function createCountdown() {
  const time = element("strong", { role: "timer", "aria-label": "Time until the game starts" });
  const root = element("p", {}, "Play begins in ", time, ", without anyone who is away or not ready.");
  /** @type {string | null} */
  let startsAt = null;

  function tick() {
    root.hidden = startsAt === null;
    if (startsAt) setText(time, `${Math.max(0, Math.ceil((Date.parse(startsAt) - serverNow()) / 1000))} s`);
  }
  setInterval(tick, TICK_MS);

  /** @param {Snapshot<unknown>} snapshot */
  function draw({ lobby }) {
    startsAt = lobby?.startsAt ?? null;
    tick();
  }
  return { root, draw };
}
