/** What a shared board adds: questions before a restart or a change of game, and word of who restarted. */

import { eventsAfter } from "/static/js/api.js";
import { bidiIsolate } from "/static/js/dom.js";
import { confirmAction } from "/static/js/table/confirm.js";
import { toast } from "/static/js/toast.js";

/** @import { GameEvent, Snapshot } from "/static/js/wire.js" */
/** @import { View } from "./view.js" */

/**
 * Resolves to whether to restart. It asks only if that would wipe a round in progress.
 * @param {View} view @param {() => View | undefined} latest
 */
export async function confirmRestart({ status, stats, round }, latest) {
  if (status !== "PLAYING" || stats.clicks === 0) return true;
  return confirmAction({
    title: "Restart for everyone?",
    text: "This wipes the round for all its players, and tells them that you did it.",
    action: "Restart",
    stands: () => latest()?.round === round && latest()?.status === "PLAYING",
  });
}

export function confirmSolo() {
  return confirmAction({
    title: "Start a game by yourself?",
    text: "The others stay on this board. You keep your seat, and can come back to it from the home page.",
    action: "Play alone",
  });
}

/**
 * Says who restarted, if anyone did between two snapshots.
 * @param {Snapshot<View>} before @param {Snapshot<View>} after @param {GameEvent[]} events Sent with `after`.
 */
export async function announceRestart(before, after, events) {
  const isRestart = (/** @type {GameEvent} */ { type }) => type === "RoundRestarted";
  // A new round can arrive without its events, as it does after a reconnection.
  const isMissed = after.view.round !== before.view.round && !events.some(isRestart);
  const restart = (isMissed ? await eventsAfter(after, before.version) : events).filter(isRestart).at(-1);
  if (!restart) return;
  const { seat } = restart.data;
  const name = [...after.seats, ...before.seats].find((other) => other.seat === seat)?.name ?? "Someone";
  toast(`${seat === after.seat ? "You" : bidiIsolate(name)} started a new round.`);
}
