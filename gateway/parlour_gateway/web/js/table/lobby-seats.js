/** The lobby's seats, taken, held and free, with the controls that change who sits where. */

import { randomKey } from "/static/client/index.js";
import { bidiIsolate, element } from "../dom.js";
import { pluralize } from "../plural.js";
import { actionButton } from "./components.js";
import { confirmAction } from "./confirm.js";
import { askNameOnce } from "./name-prompt.js";
import { seatRow, tagsOf } from "./seats.js";
import { allows } from "./start.js";

/** @import { Lobby, Snapshot } from "../wire.js" */
/** @import { GameUi, Send, Table } from "./components.js" */
/** @typedef {"sit" | "bot" | "remove" | "free"} Control */
/** @typedef {{seat: number, name: string | null, tags: string[], controls: Control[]}} Place */

// A game may have a hundred seats. Free ones beyond this many are only counted.
const MAX_FREE_SHOWN = 8;

/**
 * Joins a game. It sends the player's own entropy, so that the server alone cannot choose the deal.
 * @param {Send} send @param {number} [seat]
 */
export async function takeSeat(send, seat) {
  await askNameOnce();
  await send({ type: "JOIN", entropy: randomKey(), seat });
}

/** @template View @param {Table} game @param {Send} send @param {GameUi<View>} gameUi */
export function createLobbySeats(game, send, gameUi) {
  const root = element("div", { class: "lobby-seats", tabindex: "-1" });
  /** @type {Snapshot<View>} */
  let latest;
  let shown = "";

  /** Removes whoever the host saw in the seat, and never someone who has sat down since. @param {number} seat */
  async function kick(seat) {
    const occupant = () => latest.seats.find((taken) => taken.seat === seat);
    const seen = occupant();
    const stands = () => Boolean(latest.lobby) && occupant()?.name === seen?.name;
    if (seen && !seen.bot) {
      const title = `Remove ${bidiIsolate(seen.name)}?`;
      const text = "They will not be able to join this game again.";
      if (!(await confirmAction({ title, text, action: "Remove", stands }))) return;
    }
    const changed = new Error("The table has just changed, so nobody was removed.");
    if (!stands()) throw changed;
    await send({ type: "KICK", seat }, latest.version).catch((refusal) => {
      throw refusal.code === "VERSION_CONFLICT" ? changed : refusal;
    });
  }

  /** @type {Record<Control, [string, (seat: number) => unknown]>} */
  const actions = {
    sit: ["Sit here", (seat) => (latest.seat === null ? takeSeat(send, seat) : send({ type: "JOIN", seat }))],
    bot: ["Add bot", (seat) => send({ type: "ADD_BOT", seat })],
    remove: ["Remove", kick],
    free: ["Free seat", kick],
  };

  /** @param {Place} place */
  function row({ seat, name, tags, controls }) {
    const buttons = controls.map((control) => {
      const [label, run] = actions[control];
      const button = actionButton(label, () => run(seat), "small");
      button.ariaLabel = `${label}: ${name ?? `seat ${seat + 1}`}`;
      button.dataset.key = `${control}-${seat}`;
      return button;
    });
    const made = seatRow(gameUi, seat, name ?? "Free", tags);
    made.classList.toggle("vacant", !latest.seats.some((taken) => taken.seat === seat));
    made.append(element("span", { class: "lobby-controls" }, ...buttons));
    return made;
  }

  /** @param {Place[]} places @param {number[][]} teams */
  function lists(places, teams) {
    /** @param {string} label @param {Place[]} members */
    const list = (label, members) =>
      element("ol", { class: "table-seats", "aria-label": label }, ...members.map(row));
    if (teams.length > 0) {
      return teams.flatMap((team, index) => {
        const label = `Team ${index + 1}`;
        return [
          element("h3", {}, label),
          list(
            label,
            places.filter(({ seat }) => team.includes(seat)),
          ),
        ];
      });
    }
    const unlisted = places.filter(({ name }) => name === null).slice(MAX_FREE_SHOWN);
    const rest = element(
      "p",
      { class: "table-note" },
      `And ${pluralize(unlisted.length, "more free seat")}.`,
    );
    rest.hidden = unlisted.length === 0;
    return [
      list(
        "Players",
        places.filter((place) => !unlisted.includes(place)),
      ),
      rest,
    ];
  }

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    latest = snapshot;
    const { lobby } = snapshot;
    root.hidden = !lobby;
    const places = lobby ? placesOf(game, snapshot, lobby) : [];
    // Chat must not replace a button under the pointer.
    if (JSON.stringify(places) === shown) return;
    shown = JSON.stringify(places);
    const focused = root.querySelector(":focus")?.getAttribute("data-key");
    root.replaceChildren(...lists(places, lobby?.teams ?? []));
    const same = root.querySelector(`[data-key="${focused}"]`);
    if (focused) (same instanceof HTMLElement ? same : root).focus({ preventScroll: true });
  }
  return { root, draw };
}

/** @param {Table} game @param {Snapshot<unknown>} snapshot @param {Lobby} lobby @returns {Place[]} */
function placesOf(game, snapshot, lobby) {
  const mayKick = snapshot.seat === lobby.host && game.offers("KICK");
  const maySit = game.offers("JOIN") && (snapshot.seat !== null || allows(snapshot, "JOIN"));
  const mayAddBot = game.offers("ADD_BOT") && allows(snapshot, "ADD_BOT");
  /** @template {string} Item @param {boolean} condition @param {Item} item */
  const when = (condition, item) => (condition ? [item] : []);

  return Array.from({ length: lobby.most }, (_, seat) => {
    const taken = snapshot.seats.find((each) => each.seat === seat);
    const held = lobby.held.find((each) => each.seat === seat);
    if (taken) {
      const isHost = seat === lobby.host;
      const isReady = lobby.starts === "host" && !taken.bot && !isHost && lobby.ready.includes(seat);
      const tags = [...tagsOf(taken, snapshot), ...when(isHost, "host"), ...when(isReady, "ready")];
      return { seat, name: taken.name, tags, controls: when(mayKick && !isHost, "remove") };
    }
    if (held) {
      const tag = seat === lobby.yourSeat ? "held for you" : "held";
      return { seat, name: held.name, tags: [tag], controls: when(mayKick, "free") };
    }
    return { seat, name: null, tags: [], controls: [...when(maySit, "sit"), ...when(mayAddBot, "bot")] };
  });
}
