/**
 * Placing, moving and clearing squares.
 *
 * A move takes up to four requests, since a city must leave one position before it takes another. The
 * previous placements are stored first, so that the move can be rolled back after a failure or a closed tab.
 */

import { loadStored, saveStored } from "/static/js/storage.js";
import { Refusal } from "/static/js/wire.js";
import { placementAt } from "./documents.js";

/** @import { BoardDocument, Placement } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {[position: number, placement: Placement | null][]} Arrangement */

/**
 * Plans the requests that reach `target`. Only a city is removed before its new position is filled.
 * @param {BoardDocument} design @param {Arrangement} target @returns {Arrangement}
 */
function stepsTo(design, target) {
  const changed = target.filter(([at, to]) => JSON.stringify(to) !== JSON.stringify(placementAt(design, at)));
  const lifted = changed.flatMap(([at]) => {
    const city = placementAt(design, at)?.city_id;
    return city && changed.some(([other, to]) => other !== at && to?.city_id === city) ? [at] : [];
  });
  return [
    ...lifted.map((at) => /** @type {[number, null]} */ ([at, null])),
    ...changed.filter(([, to]) => to),
    ...changed.filter(([at, to]) => !to && !lifted.includes(at)),
  ];
}

/**
 * Edits the track, with undo and rollback. Fires "change" when `canUndo` or `unfinished` may have changed.
 */
export class TrackEditor extends EventTarget {
  #draft;
  #key;
  /** @type {Arrangement[]} */
  #history = [];
  /** The placements from before an interrupted move, kept for rollback. @type {Arrangement | null} */
  unfinished;

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.#draft = draft;
    this.#key = `unfinished-move-${draft.design.board.id}`;
    const stored = loadStored(this.#key);
    this.unfinished = draft.isMine && Array.isArray(stored) ? stored : null;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {number} position @param {Placement | null} placement */
  place(position, placement) {
    return this.#enqueue(async () => this.#history.push(await this.#apply([[position, placement]])));
  }

  /** Swaps two positions. Either may be empty. @param {number} one @param {number} other */
  swap(one, other) {
    return this.#enqueue(async () => {
      const { design } = this.#draft;
      const before = await this.#apply([
        [other, placementAt(design, one)],
        [one, placementAt(design, other)],
      ]);
      this.#history.push(before);
    });
  }

  undo() {
    return this.#enqueue(async () => {
      await this.#apply(this.#history.at(-1) ?? []);
      this.#history.pop();
    });
  }

  rollBack() {
    return this.#enqueue(() => this.#restore());
  }

  skipRollback() {
    this.#setUnfinished(null);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => Promise<unknown>} action */
  #enqueue(action) {
    return this.#draft.enqueue(action).finally(() => this.dispatchEvent(new Event("change")));
  }

  /**
   * Applies an arrangement, rolling back on failure if the server is reachable. Returns the arrangement that
   * undoes it.
   * @param {Arrangement} target
   */
  async #apply(target) {
    if (this.unfinished) throw new Error("First put back the interrupted move, or leave it as it is.");
    const { design } = this.#draft;
    /** @type {Arrangement} */
    const before = target.map(([at]) => [at, placementAt(design, at)]);
    saveStored(this.#key, before);
    let hasBegun = false;
    try {
      await this.#sendSteps(target, () => {
        hasBegun = true;
      });
    } catch (failure) {
      // A conflict on the first step means that another tab changed the board. A rollback would overwrite its
      // work.
      const isOutOfDate = !hasBegun && failure instanceof Refusal && failure.code === "VERSION_CONFLICT";
      this.#setUnfinished(isOutOfDate ? null : before);
      // If the rollback fails too, `unfinished` stays set, and the page offers to try again.
      await this.#restore().catch(() => {});
      throw failure;
    }
    this.#setUnfinished(null);
    return before;
  }

  async #restore() {
    await this.#draft.refresh();
    await this.#sendSteps(this.unfinished ?? []);
    this.#setUnfinished(null);
  }

  /**
   * Sends the steps in order. Each appends one event, so the expected version rises by one each time.
   * @param {Arrangement} target @param {() => void} [onStep]
   */
  async #sendSteps(target, onStep) {
    const { design } = this.#draft;
    for (const [index, [at, to]] of stepsTo(design, target).entries()) {
      await this.#draft.send(
        to ? "PUT" : "DELETE",
        `/positions/${at}`,
        to ?? undefined,
        design.version + index,
      );
      onStep?.();
    }
  }

  /** @param {Arrangement | null} before */
  #setUnfinished(before) {
    this.unfinished = before;
    saveStored(this.#key, before);
  }
}
