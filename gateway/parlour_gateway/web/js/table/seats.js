/** The seat list: who sits at the table, and who is away. */

import { bidiIsolate, element, icon } from "../dom.js";

/** @import { Seat, Snapshot } from "../wire.js" */
/** @import { GameUi } from "./components.js" */

/** @template View @param {GameUi<View>} gameUi */
export function createSeats(gameUi) {
  const root = element("ol", { class: "table-seats", "aria-label": "Players" });

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const rows = snapshot.seats.map((seat) => {
      const isWinner = snapshot.result?.winners.includes(seat.seat);
      const row = seatRow(gameUi, seat.seat, seat.name, tagsOf(seat, snapshot), isWinner);
      row.append(element("span", { class: "table-detail" }, gameUi.seatDetail?.(seat.seat) ?? ""));
      return row;
    });
    root.replaceChildren(...rows);
  }
  return { root, draw };
}

/**
 * @template View
 * @param {GameUi<View>} gameUi @param {number} seat @param {string} name @param {string[]} tags
 */
export function seatRow(gameUi, seat, name, tags, isWinner = false) {
  const who = [
    element("bdi", { class: "table-name", title: name }, name),
    ...(isWinner ? [icon("crown")] : []),
    ...tags.map((tag) => element("span", { class: "table-tag" }, tag)),
  ];
  return element(
    "li",
    { "data-seat": String(seat) },
    element("span", { class: "table-mark" }, gameUi.seatMark?.(seat) ?? String(seat + 1)),
    element("span", { class: "table-who" }, ...who),
  );
}

/** @param {Seat} seat @param {Snapshot<unknown>} snapshot */
export function tagsOf({ seat, bot, connected, auto, replaces }, snapshot) {
  const isRunning = snapshot.status !== "finished";
  return [
    seat === snapshot.seat && "you",
    bot && (replaces ? `bot, since ${bidiIsolate(replaces)} left` : "bot"),
    isRunning && !bot && !connected && "away",
    isRunning && !bot && auto && "bot standing in",
    snapshot.result?.winners.includes(seat) && "winner",
  ].filter((tag) => typeof tag === "string");
}

/** Whether a bot is playing for the viewer, whose time ran out. @param {Snapshot<unknown>} snapshot */
export const hasStandIn = ({ status, seats, seat: mine }) =>
  status === "playing" && seats.some(({ seat, auto }) => seat === mine && auto);
