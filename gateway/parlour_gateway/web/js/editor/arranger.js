/**
 * Placing, moving and clearing squares.
 *
 * A move takes up to four requests, since a city must leave one position before it takes another. What
 * the positions held is stored first, so that it can be put back after a failure, or a closed tab.
 */

import { recall, remember } from "../storage.js";
import { Refusal } from "../wire.js";
import { fillingAt } from "./documents.js";

/** @import { BoardDocument, Filling } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {[position: number, filling: Filling | null][]} Arrangement */

/**
 * The requests that reach `wanted`. Nothing but a city is lifted before its new place is filled.
 * @param {BoardDocument} design @param {Arrangement} wanted @returns {Arrangement}
 */
function stepsTo(design, wanted) {
  const changed = wanted.filter(([at, to]) => JSON.stringify(to) !== JSON.stringify(fillingAt(design, at)));
  const lifted = changed.flatMap(([at]) => {
    const city = fillingAt(design, at)?.city_id;
    return city && changed.some(([other, to]) => other !== at && to?.city_id === city) ? [at] : [];
  });
  return [
    ...lifted.map((at) => /** @type {[number, null]} */ ([at, null])),
    ...changed.filter(([, to]) => to),
    ...changed.filter(([at, to]) => !to && !lifted.includes(at)),
  ];
}

/** Announces "change" when there is more or less to undo or to put back. */
export class Arranger extends EventTarget {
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
    const stored = recall(this.#key);
    this.unfinished = draft.isMine && Array.isArray(stored) ? stored : null;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {number} position @param {Filling | null} filling */
  fill(position, filling) {
    return this.#inTurn(async () => this.#history.push(await this.#arrange([[position, filling]])));
  }

  /** Either may be empty. @param {number} one @param {number} other */
  swap(one, other) {
    return this.#inTurn(async () => {
      const { design } = this.#draft;
      const before = await this.#arrange([
        [other, fillingAt(design, one)],
        [one, fillingAt(design, other)],
      ]);
      this.#history.push(before);
    });
  }

  undo() {
    return this.#inTurn(async () => {
      await this.#arrange(this.#history.at(-1) ?? []);
      this.#history.pop();
    });
  }

  putBack() {
    return this.#inTurn(() => this.#restore());
  }

  leaveAsItIs() {
    this.#note(null);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    return this.#draft.inTurn(work).finally(() => this.dispatchEvent(new Event("change")));
  }

  /** All or nothing, as far as the server can be reached. Gives what undoes it. @param {Arrangement} wanted */
  async #arrange(wanted) {
    if (this.unfinished) throw new Error("First put back the interrupted move, or leave it as it is.");
    const { design } = this.#draft;
    /** @type {Arrangement} */
    const before = wanted.map(([at]) => [at, fillingAt(design, at)]);
    remember(this.#key, before);
    let hasBegun = false;
    try {
      await this.#walk(wanted, () => {
        hasBegun = true;
      });
    } catch (failure) {
      // Here the board is another tab's work, which putting back would overwrite.
      const isOutOfDate = !hasBegun && failure instanceof Refusal && failure.code === "VERSION_CONFLICT";
      this.#note(isOutOfDate ? null : before);
      // If this fails too, `unfinished` stays, and the page offers to try again.
      await this.#restore().catch(() => {});
      throw failure;
    }
    this.#note(null);
    return before;
  }

  async #restore() {
    await this.#draft.refresh();
    await this.#walk(this.unfinished ?? []);
    this.#note(null);
  }

  /** Each step is one event, and so one version. @param {Arrangement} wanted @param {() => void} [onStep] */
  async #walk(wanted, onStep) {
    const { design } = this.#draft;
    for (const [index, [at, to]] of stepsTo(design, wanted).entries()) {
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
  #note(before) {
    this.unfinished = before;
    remember(this.#key, before);
  }
}
