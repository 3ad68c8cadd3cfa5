/**
 * The multiplayer page: it watches one game, and lays out the lobby, seats, clock, chat and result around the
 * game UI.
 */

import { leaveFor } from "../busy.js";
import { element } from "../dom.js";
import { isArranged } from "../history.js";
import { findKind } from "../kinds.js";
import { commandsOf, hasTableKick } from "../schema.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { createBar } from "./bar.js";
import { createChat } from "./chat.js";
import { actionButton, errorNotice, loadingNotice, panel } from "./components.js";
import { closeMootQuestions } from "./confirm.js";
import { announceDepartures } from "./departures.js";
import { createLobby } from "./lobby.js";
import { takeSeat } from "./lobby-seats.js";
import { createLostSeat } from "./lost-seat.js";
import { describeOptions } from "./options.js";
import { createExitButtons, createResumePanel } from "./own-seat.js";
import { createPeopleButton } from "./people.js";
import { matchAgain, waitsAlone } from "./quick-match.js";
import { createResult } from "./result.js";
import { createSeats } from "./seats.js";
import { createTurnClock } from "./turn-clock.js";

/** @import { ParlourError } from "/static/client/index.js" */
/** @import { GameEvent, Snapshot } from "../wire.js" */
/** @import { CreateGameUi, Send, Table } from "./components.js" */
/** @typedef {ReturnType<typeof createLostSeat>} LostSeat */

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
  const send = (command, expectedVersion) => socket.command(kind, id, command, expectedVersion);
  const lostSeat = createLostSeat({ kind, id });
  /** @type {Pick<Table, "leave" | "watchOther">} */
  const actions = {
    async leave(url) {
      await lostSeat.leaveBy(() => send({ type: "LEAVE" }).then(() => url));
      leaveFor(url);
    },
    watchOther: (other, show) => socket.watch(kind, other, { show, lost: () => show(null) }),
  };

  /** @param {Snapshot<View>} snapshot */
  function rejoinQueue(snapshot) {
    lostSeat
      .leaveBy(() => matchAgain(snapshot))
      .then(
        (url) => url && location.replace(url),
        (cause) => console.warn("Could not look for another table:", String(cause)),
      );
  }

  function watch() {
    root.replaceChildren(loadingNotice("Setting the table…"));
    /** @type {ReturnType<typeof buildTable<View>> | null} */
    let ready = null;
    const stop = socket.watch(kind, id, {
      show(snapshot, events, isFirst) {
        if (isFirst && waitsAlone(snapshot)) rejoinQueue(snapshot);
        // Build only after the first snapshot: a game UI may make requests that fail for a missing or private
        // game.
        ready ??= buildTable(root, { kind, id: snapshot.id, ...actions }, createGameUi, send, lostSeat);
        ready.then(
          (draw) => draw(snapshot, events),
          (cause) => {
            stop();
            const again = actionButton("Try again", watch, "primary");
            root.replaceChildren(errorNotice("The table could not be set", cause.message, again));
          },
        );
      },
      lost: (refusal) => root.replaceChildren(noticeFor(refusal, lostSeat, () => takeSeat(send).then(watch))),
    });
  }
  watch();
}

/** @param {ParlourError} refusal @param {LostSeat} lostSeat @param {() => unknown} join */
function noticeFor({ code }, lostSeat, join) {
  if (code !== "FORBIDDEN") {
    return errorNotice("No such game", "Check the link or the code. The game may also have been removed.");
  }
  if (lostSeat.hadSeat()) {
    const text = "You were away, the host removed you, or the game started without you.";
    return errorNotice("You no longer have a seat here", text, lostSeat.againButton());
  }
  const text = "Only its players can see it. You may join if a seat is free.";
  return errorNotice("This table is private", text, actionButton("Take a seat", join, "primary"));
}

/**
 * Builds the page's components, and returns the function that draws them all.
 * @template View
 * @param {HTMLElement} root @param {Pick<Table, "kind" | "id" | "leave" | "watchOther">} address
 * @param {CreateGameUi<View>} createGameUi @param {Send} send @param {LostSeat} lostSeat
 */
async function buildTable(root, address, createGameUi, send, lostSeat) {
  const kind = await findKind(address.kind);
  const commands = commandsOf(kind?.commands ?? {});
  const isOpen = kind?.seats?.starts === "open" && !(await isArranged(address).catch(() => false));
  const openSeats = isOpen ? (kind?.seats?.most ?? 0) : 0;
  /** @type {Table} */
  const game = {
    ...address,
    offers: (type) => (type === "KICK" ? hasTableKick(kind?.commands ?? {}) : commands.has(type)),
    openSeats,
    describeOptions: (options) => describeOptions(options, kind?.options ?? {}, gameUi.describeOptions),
  };
  const gameArea = element("div", { class: "table-stage" });
  root.append(gameArea);
  const gameUi = await createGameUi(gameArea, { id: game.id, send });
  const lobby = createLobby(game, send, gameUi);
  const banners = [lostSeat, lobby, createResult(game, gameUi.reasons), createResumePanel(game, send)];
  const [seats, clock, exits] = [createSeats(gameUi), createTurnClock(), createExitButtons(game, send)];
  const chat = createChat(
    game,
    send,
    (line) => bar.hear(line),
    (line) => bar.withdraw(line),
  );
  // In a game with chat, its panel has this button.
  const people = createPeopleButton(null);
  const playersHead = element("header", {}, element("h2", {}, "Players"), people.root);
  const players = panel("table-players", "Seats", playersHead, seats.root, exits.root);
  const bar = createBar(root, game, clock.root, game.offers("CHAT") ? chat.root : null);
  const bannerArea = element("div", { class: "table-banners" }, ...banners.map((banner) => banner.root));
  const announce = announceDepartures();
  root.querySelector(".table-waiting")?.remove();
  gameArea.before(element("div", { class: "table-head" }, bar.root, bannerArea));
  gameArea.after(element("aside", { class: "table-side" }, players, game.offers("CHAT") ? chat.root : ""));

  return (/** @type {Snapshot<View>} */ snapshot, /** @type {GameEvent[]} */ events) => {
    root.dataset.status = snapshot.status;
    root.classList.toggle("one-screen", snapshot.status !== "waiting");
    root.dataset.version = String(snapshot.version);
    // Draw the game UI first, since the seat list calls its `seatMark` and `seatDetail`.
    gameUi.draw(snapshot, events);
    for (const part of [...banners, clock, exits]) part.draw(snapshot);
    // A lobby lists the seats itself.
    players.hidden = Boolean(snapshot.lobby);
    seats.draw(snapshot.lobby ? { ...snapshot, seats: [] } : snapshot);
    const withSeats = snapshot.lobby ? lobby.root : players;
    if (exits.root.parentElement !== withSeats) withSeats.append(exits.root);
    // An open table's invitation is of little use to a player in the middle of a turn.
    const isPlaying = snapshot.status !== "waiting" && snapshot.seat !== null;
    if (bannerArea.contains(lobby.root) === isPlaying) (isPlaying ? players : bannerArea).append(lobby.root);
    announce(snapshot, events);
    closeMootQuestions();
    if (game.offers("CHAT")) chat.draw(snapshot, events);
    else people.draw(snapshot);
  };
}
