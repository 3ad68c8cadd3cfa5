/** The seat list: who sits at the table, and who is away. */

import { element, icon } from "../dom.js";

/** @import { Seat, Snapshot } from "../wire.js" */
/** @import { GameUi } from "./components.js" */

/** @template View @param {GameUi<View>} gameUi */
export function createSeats(gameUi) {
  const root = element("ol", { class: "table-seats", "aria-label": "Players" });

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const rows = snapshot.seats.map((seat) => {
      const mark = gameUi.seatMark?.(seat.seat) ?? String(seat.seat + 1);
      const name = element("bdi", { class: "table-name", title: seat.name }, seat.name);
      const tags = tagsOf(seat, snapshot).map((tag) => element("span", { class: "table-tag" }, tag));
      const crown = snapshot.result?.winners.includes(seat.seat) ? [icon("crown")] : [];
      return element(
        "li",
        { "data-seat": String(seat.seat) },
        element("span", { class: "table-mark" }, mark),
        element("span", { class: "table-who" }, name, ...crown, ...tags),
        element("span", { class: "table-detail" }, gameUi.seatDetail?.(seat.seat) ?? ""),
      );
    });
    root.replaceChildren(...rows);
  }
  return { root, draw };
}

/** @param {Seat} seat @param {Snapshot<unknown>} snapshot */
function tagsOf({ seat, bot, connected, auto }, snapshot) {
  const isRunning = snapshot.status !== "finished";
  return [
    seat === snapshot.seat && "you",
    bot && "bot",
    isRunning && !connected && "away",
    isRunning && auto && "bot standing in",
    snapshot.result?.winners.includes(seat) && "winner",
  ].filter((tag) => typeof tag === "string");
}
