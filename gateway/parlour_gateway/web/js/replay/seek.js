/** Seeking in a replay. Each state is fetched from the server, so the page needs no game rules. */

import { api, gamePath } from "../api.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Step } from "./steps.js" */

// Throttles requests, so that dragging the slider stays within the player's rate limit.
const MIN_INTERVAL_MS = 50;

/**
 * Returns `seek`, which settles once the most recently requested step is shown. Superseded steps are skipped.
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
