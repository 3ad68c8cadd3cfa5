/** Brings a replay to a step. The server gives each state, so the page needs no rules. */

import { api, gamePath } from "../api.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Step } from "./steps.js" */

// A dragged slider must stay within a player's rate limit.
const MIN_INTERVAL_MS = 50;

/**
 * Gives `seek`, which settles once the latest step asked for is shown. Steps that it overtook are skipped.
 * @param {{kind: string, id: string}} game @param {Step[]} steps
 * @param {(snapshot: Snapshot<any>, index: number, isNext: boolean) => void} show
 */
export function createSeeker(game, steps, show) {
  /** @type {number | null} */
  let shown = null;
  let target = 0;
  /** @type {Promise<void> | null} */
  let running = null;
  let throttle = Promise.resolve();

  async function catchUp() {
    while (shown !== target) {
      await throttle;
      throttle = new Promise((resolve) => setTimeout(resolve, MIN_INTERVAL_MS));
      const index = target;
      const snapshot = await api("GET", gamePath(game), { query: { version: steps[index]?.version } });
      show(snapshot, index, shown === index - 1);
      shown = index;
    }
  }

  return (/** @type {number} */ index) => {
    target = index;
    running ??= catchUp().finally(() => {
      running = null;
    });
    return running;
  };
}
