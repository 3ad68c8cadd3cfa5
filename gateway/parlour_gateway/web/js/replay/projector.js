/** Brings a replay to a step. The server gives each state, so the page needs no rules. */

import { api, gamePath } from "../api.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Step } from "./steps.js" */

// A dragged slider must stay within a player's rate limit.
const LEAST_GAP_MS = 50;

/**
 * Gives `seek`, which settles once the latest step asked for is shown. Steps that it overtook are skipped.
 * @param {{kind: string, id: string}} game @param {Step[]} steps
 * @param {(snapshot: Snapshot<any>, index: number, isNext: boolean) => void} show
 */
export function createProjector(game, steps, show) {
  /** @type {number | null} */
  let shown = null;
  let wanted = 0;
  /** @type {Promise<void> | null} */
  let running = null;
  let rested = Promise.resolve();

  async function catchUp() {
    while (shown !== wanted) {
      await rested;
      rested = new Promise((wake) => setTimeout(wake, LEAST_GAP_MS));
      const index = wanted;
      const snapshot = await api("GET", gamePath(game), { query: { version: steps[index]?.version } });
      show(snapshot, index, shown === index - 1);
      shown = index;
    }
  }

  return (/** @type {number} */ index) => {
    wanted = index;
    running ??= catchUp().finally(() => {
      running = null;
    });
    return running;
  };
}
