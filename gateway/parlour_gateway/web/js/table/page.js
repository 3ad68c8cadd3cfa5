/**
 * The multiplayer page: it watches one game, and lays out the lobby, seats, clock, chat and result around the
 * game UI.
 */

import { element } from "../dom.js";
import { findKind } from "../kinds.js";
import { commandsOf } from "../schema.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { createChat } from "./chat.js";
import { actionButton, errorNotice, loadingNotice, panel } from "./components.js";
import { createLobby, joinButton } from "./lobby.js";
import { createExitButtons, createResumePanel } from "./own-seat.js";
import { createResult } from "./result.js";
import { createSeats } from "./seats.js";
import { createTurnClock } from "./turn-clock.js";

/** @import { GameEvent, Refusal, Snapshot } from "../wire.js" */
/** @import { CreateGameUi, Send, Table } from "./components.js" */

/**
 * Fills `container`, and mounts the shell if the page has not.
 * @template View
 * @param {{kind: string, id: string, isView: (view: unknown) => view is View,
 *   createGameUi: CreateGameUi<View>, container: HTMLElement}} table
 */
export function mountTable({ kind, id, isView, createGameUi, container }) {
  const socket = new GameSocket(isView);
  mountShell(socket);
  const root = element("div", { class: "table-page" });
  container.replaceChildren(root);
  /** @type {Send} */
  const send = (command) => socket.command(kind, id, command);

  function watch() {
    root.replaceChildren(loadingNotice("Setting the table…"));
    /** @type {ReturnType<typeof buildTable<View>> | null} */
    let ready = null;
    const stop = socket.watch(kind, id, {
      show(snapshot, events) {
        // Build only after the first snapshot: a game UI may make requests that fail for a missing or private
        // game.
        ready ??= buildTable(root, { kind, id: snapshot.id }, createGameUi, send);
        ready.then(
          (draw) => draw(snapshot, events),
          (cause) => {
            stop();
            const again = actionButton("Try again", watch, "primary");
            root.replaceChildren(errorNotice("The table could not be set", cause.message, again));
          },
        );
      },
      lost: (refusal) => root.replaceChildren(noticeFor(refusal, (command) => send(command).then(watch))),
    });
  }
  watch();
}

/** @param {Refusal} refusal @param {Send} send */
function noticeFor({ code }, send) {
  return code === "FORBIDDEN"
    ? errorNotice(
        "This table is private",
        "Only its players can see it. You may join if a seat is free.",
        joinButton(send),
      )
    : errorNotice("No such game", "Check the link or the code. The game may also have been removed.");
}

/**
 * Builds the page's components, and returns the function that draws them all.
 * @template View
 * @param {HTMLElement} root @param {{kind: string, id: string}} address
 * @param {CreateGameUi<View>} createGameUi @param {Send} send
 */
async function buildTable(root, address, createGameUi, send) {
  const kind = await findKind(address.kind);
  const commands = commandsOf(kind?.commands ?? {});
  const openSeats = kind?.seats?.starts === "open" ? kind.seats.most : 0;
  /** @type {Table} */
  const game = { ...address, offers: (type) => commands.has(type), openSeats };
  const gameArea = element("div", { class: "table-stage" });
  root.append(gameArea);
  const gameUi = await createGameUi(gameArea, { id: game.id, send });
  const banners = [
    createLobby(game, send),
    createResult(game, gameUi.reasons),
    createResumePanel(game, send),
  ];
  const [seats, clock, exits] = [createSeats(gameUi), createTurnClock(), createExitButtons(game, send)];
  const chat = createChat(game, send);
  const heading = element("header", {}, element("h2", {}, "Players"), clock.root);
  root.querySelector(".table-waiting")?.remove();
  gameArea.before(element("div", { class: "table-banners" }, ...banners.map((banner) => banner.root)));
  gameArea.after(
    element(
      "aside",
      { class: "table-side" },
      panel("table-players", "Seats", heading, seats.root, exits.root),
      game.offers("CHAT") ? chat.root : "",
    ),
  );

  return (/** @type {Snapshot<View>} */ snapshot, /** @type {GameEvent[]} */ events) => {
    root.dataset.status = snapshot.status;
    root.dataset.version = String(snapshot.version);
    // Draw the game UI first, since the seat list calls its `seatMark` and `seatDetail`.
    gameUi.draw(snapshot, events);
    for (const part of [...banners, seats, clock, exits]) part.draw(snapshot);
    if (game.offers("CHAT")) chat.draw(snapshot, events);
  };
}
