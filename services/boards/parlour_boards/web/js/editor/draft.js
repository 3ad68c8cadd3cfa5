/** The board being edited. Changes are sent one at a time, each expecting the version that was on screen. */

import { api } from "/static/js/api.js";
import { BOARDS, read } from "./documents.js";

/** @import { BoardDocument } from "./documents.js" */

/** Fires "change" when `design` is replaced, and "stale" when the reload after a change fails. */
export class Draft extends EventTarget {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {BoardDocument} design @param {boolean} isMine */
  constructor(design, isMine) {
    super();
    this.design = design;
    this.isMine = isMine;
    this.path = `/${design.board.id}`;
  }

  async refresh() {
    /** @type {BoardDocument} */
    const design = await read(this.path);
    if (design.version <= this.design.version) return;
    this.design = design;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} method @param {string} path @param {object} [body] @param {number} [version] */
  send(method, path, body, version = this.design.version) {
    return api(method, BOARDS + this.path + path, { body, query: { expectedVersion: String(version) } });
  }

  /**
   * Queues an action behind all earlier ones, then reloads the board whether the action succeeded or failed.
   * @template Result @param {() => Promise<Result>} action
   */
  enqueue(action) {
    const done = this.#last.then(action).finally(() =>
      // A failed reload must not make a saved change look failed, or the user would repeat it.
      this.refresh().catch(() => this.dispatchEvent(new Event("stale"))),
    );
    this.#last = done.catch(() => {});
    return done;
  }

  /** @param {string} method @param {string} path @param {object} [body] */
  change(method, path, body) {
    return this.enqueue(() => this.send(method, path, body));
  }
}
