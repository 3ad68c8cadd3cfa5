/** The board being edited. Changes are sent one at a time, each expecting the version that was on screen. */

import { api } from "/static/js/api.js";
import { BOARDS, read } from "./documents.js";
import { inPlainWords } from "./refusals.js";

/** @import { BoardDocument } from "./documents.js" */

/** Fires "change" when `design` is replaced, and "stale" when the reload after a change fails. */
export class Draft extends EventTarget {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** The version from before each edit. Another tab's change empties it, as Undo would erase that too. */
  #history = /** @type {number[]} */ ([]);
  #hasEditBegun = false;

  /** @param {BoardDocument} design @param {boolean} isMine */
  constructor(design, isMine) {
    super();
    this.design = design;
    this.isMine = isMine;
    this.path = `/${design.board.id}`;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Takes in what has been changed elsewhere. */
  refresh() {
    return this.#reload(() => {
      this.#history = [];
      this.#hasEditBegun = false;
    });
  }

  /**
   * Queues an edit behind all earlier ones. Undo takes back all that it sends as one step.
   * @template Result @param {() => Promise<Result>} action
   */
  edit(action) {
    const done = this.#last.then(() => {
      this.#hasEditBegun = false;
      return action();
    });
    this.#last = done.catch(() => {});
    return done;
  }

  /** Sends one request of an edit. @param {string} method @param {string} path @param {object} [body] */
  send(method, path, body) {
    return this.#sendAndReload(method, path, body, () => {
      if (!this.#hasEditBegun) this.#history.push(this.design.version);
      this.#hasEditBegun = true;
    });
  }

  /** An edit of one request. @param {string} method @param {string} path @param {object} [body] */
  change(method, path, body) {
    return this.edit(() => this.send(method, path, body));
  }

  undo() {
    return this.edit(async () => {
      const version = this.#history.at(-1);
      if (version) await this.#sendAndReload("POST", "/restore", { version }, () => this.#history.pop());
    });
  }

  deleteBoard() {
    return this.edit(() => this.#request("DELETE", ""));
  }

  /** @param {string} method @param {string} path @param {object} [body] */
  async #request(method, path, body) {
    const query = { expectedVersion: this.design.version };
    try {
      return await api(method, BOARDS + this.path + path, { body, query });
    } catch (failure) {
      await this.refresh().catch(() => this.dispatchEvent(new Event("stale")));
      throw inPlainWords(failure);
    }
  }

  /**
   * @param {string} method @param {string} path @param {object | undefined} body
   * @param {() => void} onChange
   */
  async #sendAndReload(method, path, body, onChange) {
    const answer = await this.#request(method, path, body);
    // A failed reload must not make a saved change look failed, or the user would repeat it.
    await this.#reload(onChange).catch(() => this.dispatchEvent(new Event("stale")));
    return answer;
  }

  /** @param {() => void} onChange Called while `design` is still the old one. */
  async #reload(onChange) {
    /** @type {BoardDocument} */
    const design = await read(this.path);
    if (design.version <= this.design.version) return;
    onChange();
    this.design = design;
    this.dispatchEvent(new Event("change"));
  }
}
