/** The board being edited. Changes go out one at a time, each against the version that was on screen. */

import { api } from "../api.js";
import { BOARDS, read } from "./documents.js";

/** @import { BoardDocument } from "./documents.js" */

/** Announces "change" when `design` is replaced. */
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
   * Runs after all earlier work, and then shows what the server has, whether it worked or not.
   * @template Result @param {() => Promise<Result>} action
   */
  enqueue(action) {
    const done = this.#last.then(action).finally(() =>
      // A change that was made must not look failed, or it would be made twice.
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
