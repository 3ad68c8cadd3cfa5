/** Telling a player that they no longer have their seat in a lobby. A snapshot shows only that they have none. */

import { element, setText } from "../dom.js";
import { loadStored, saveStored } from "../storage.js";
import { actionButton, buttonRow, panel } from "./components.js";
import { startGame } from "./start.js";

/** @import { Snapshot } from "../wire.js" */
/** @typedef {{game: string, options: object, isHeld: boolean}} Claim A seat in a lobby, taken or held. */

const MAX_CLAIMS = 20;

/** Claims are stored, since a seat is most often lost while its page is closed. @returns {Claim[]} */
function storedClaims() {
  const claims = loadStored("lobbySeats");
  return Array.isArray(claims) ? claims : [];
}

/** @param {{kind: string, id: string}} game */
const keyOf = ({ kind, id }) => `${kind}/${id.toLowerCase()}`;

/** @param {{kind: string, id: string}} game @param {Omit<Claim, "game"> | null} claim */
function saveClaim(game, claim) {
  const others = storedClaims().filter((each) => each.game !== keyOf(game));
  saveStored(
    "lobbySeats",
    [...others, ...(claim ? [{ ...claim, game: keyOf(game) }] : [])].slice(-MAX_CLAIMS),
  );
}

/** @param {{kind: string, id: string}} game */
export function createLostSeat(game) {
  const claim = () => storedClaims().find((each) => each.game === keyOf(game));
  /** @type {object} */
  let options = {};
  let isLeaving = false;
  const reason = element("p", { role: "alert" });
  const againButton = () =>
    actionButton(
      "Find another match",
      () => startGame(game.kind, claim()?.options ?? options, { match: true }),
      "primary",
    );
  const root = panel("table-lost", "Your seat", reason, buttonRow(againButton()));

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    const { seat, lobby } = snapshot;
    const hasPlace = seat !== null || (lobby?.yourSeat ?? null) !== null;
    if (lobby) options = lobby.options;
    if (hasPlace && (lobby || claim())) saveClaim(game, lobby ? { options, isHeld: seat === null } : null);
    root.hidden = hasPlace || isLeaving || !(lobby?.removed || claim());
    setText(reason, root.hidden ? "" : reasonFor(snapshot, claim()?.isHeld));
  }

  /**
   * Runs an action by which the player may give up the seat, so that it is not reported as lost.
   * @param {() => Promise<string | null>} action Resolves to where to go next, or to null if they stay.
   */
  async function leaveBy(action) {
    isLeaving = true;
    try {
      const url = await action();
      if (url !== null) saveClaim(game, null);
      return url;
    } finally {
      isLeaving = false;
    }
  }

  return { root, draw, leaveBy, againButton, hadSeat: () => !isLeaving && claim() !== undefined };
}

/** @param {Snapshot<unknown>} snapshot @param {boolean} [wasHeld] */
function reasonFor({ lobby, status, result }, wasHeld) {
  if (lobby?.removed) return "The host removed you from this table.";
  if (result?.reason === "moderated") return "You had no seat when this game ended.";
  if (status !== "waiting" && result?.reason !== "abandoned") return "The game started without you.";
  return wasHeld ? "Your seat is no longer held for you." : "You lost your seat while you were away.";
}
