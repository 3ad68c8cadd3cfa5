/** A multiplayer page: watches one game, and sets the lobby, seats, clock, chat and result around its stage. */

import { element } from "../dom.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { createChat } from "./chat.js";
import { createLobby, joinButton } from "./lobby.js";
import { createExits, createStandIn } from "./own-seat.js";
import { actionButton, closedNotice, panel, waitingNotice } from "./parts.js";
import { createResult } from "./result.js";
import { createSeats } from "./seats.js";
import { createTurnClock } from "./turn-clock.js";

/** @import { GameEvent, Refusal, Snapshot } from "../wire.js" */
/** @import { CreateStage, Send } from "./parts.js" */

/**
 * Fills `container`, and mounts the shell if the page has not.
 * @template View
 * @param {{kind: string, id: string, isView: (view: unknown) => view is View,
 *   createStage: CreateStage<View>, container: HTMLElement}} table
 */
export function mountTable({ kind, id, isView, createStage, container }) {
  const socket = new GameSocket(isView);
  mountShell(socket);
  const root = element("div", { class: "table-page" });
  container.replaceChildren(root);
  /** @type {Send} */
  const send = (command) => socket.command(kind, id, command);

  function watch() {
    root.replaceChildren(waitingNotice("Setting the table…"));
    /** @type {ReturnType<typeof setTable<View>> | null} */
    let ready = null;
    const stop = socket.watch(kind, id, {
      show(snapshot, events) {
        // Not before the first snapshot, as a stage may fetch what a missing or private game would refuse.
        ready ??= setTable(root, { kind, id: snapshot.id }, createStage, send);
        ready.then(
          (draw) => draw(snapshot, events),
          (cause) => {
            stop();
            const again = actionButton("Try again", watch, "primary");
            root.replaceChildren(closedNotice("The table could not be set", cause.message, again));
          },
        );
      },
      lost: (refusal) => root.replaceChildren(noticeOf(refusal, (command) => send(command).then(watch))),
    });
  }
  watch();
}

/** @param {Refusal} refusal @param {Send} send */
function noticeOf({ code }, send) {
  return code === "FORBIDDEN"
    ? closedNotice(
        "This table is private",
        "Only its players can see it. You may join if a seat is free.",
        joinButton(send),
      )
    : closedNotice("No such game", "Check the link or the code. The game may also have been removed.");
}

/**
 * Gives the function that draws it all.
 * @template View
 * @param {HTMLElement} root @param {{kind: string, id: string}} game
 * @param {CreateStage<View>} createStage @param {Send} send
 */
async function setTable(root, game, createStage, send) {
  const floor = element("div", { class: "table-stage" });
  root.append(floor);
  const stage = await createStage(floor, { id: game.id, send });
  const calls = [createLobby(game, send), createResult(game), createStandIn(send)];
  const [seats, clock, exits] = [createSeats(stage), createTurnClock(), createExits(send)];
  const chat = createChat(game, send);
  const heading = element("header", {}, element("h2", {}, "Players"), clock.root);
  root.querySelector(".table-waiting")?.remove();
  floor.before(element("div", { class: "table-calls" }, ...calls.map((call) => call.root)));
  floor.after(
    element(
      "aside",
      { class: "table-side" },
      panel("table-company", "Seats", heading, seats.root, exits.root),
      chat.root,
    ),
  );

  return (/** @type {Snapshot<View>} */ snapshot, /** @type {GameEvent[]} */ events) => {
    root.dataset.status = snapshot.status;
    root.dataset.version = String(snapshot.version);
    // The stage goes first, since the seats ask it for their marks.
    stage.draw(snapshot, events);
    for (const part of [...calls, seats, clock, exits]) part.draw(snapshot);
    chat.draw(snapshot, events);
  };
}
