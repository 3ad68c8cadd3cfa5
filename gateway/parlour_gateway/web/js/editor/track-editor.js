/**
 * Placing, moving and clearing squares.
 *
 * A move takes up to four requests, since a city must leave one position before it takes another. What
 * the positions held is stored first, so that it can be put back after a failure, or a closed tab.
 */

import { loadStored, saveStored } from "../storage.js";
import { Refusal } from "../wire.js";
import { placementAt } from "./documents.js";

/** @import { BoardDocument, Placement } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {[position: number, placement: Placement | null][]} Arrangement */

/**
 * The requests that reach `target`. Nothing but a city is lifted before its new place is filled.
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

/** Announces "change" when there is more or less to undo or to put back. */
export class TrackEditor extends EventTarget {
  #draft;
  #key;
  /** @type {Arrangement[]} */
  #history = [];
  /** What the positions held before a move that was left half done. @type {Arrangement | null} */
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

  /** Either may be empty. @param {number} one @param {number} other */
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

  /** All or nothing, as far as the server can be reached. Gives what undoes it. @param {Arrangement} target */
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
      // Here the board is another tab's work, which putting back would overwrite.
      const isOutOfDate = !hasBegun && failure instanceof Refusal && failure.code === "VERSION_CONFLICT";
      this.#setUnfinished(isOutOfDate ? null : before);
      // If this fails too, `unfinished` stays, and the page offers to try again.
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

  /** Each step is one event, and so one version. @param {Arrangement} target @param {() => void} [onStep] */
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
