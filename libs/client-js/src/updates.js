/** A subscription as an async iterator. */

/** @import { ParlourError } from "./errors.js" */
/** @import { Listener, Update } from "./sequence.js" */

// A reader that is further behind than this gets the oldest updates merged into one.
const BACKLOG = 256;

/**
 * The first update is the game as it stands. After it, versions only rise, and every event comes once.
 * Leaving a `for await` loop unsubscribes, as `close` does.
 * @template {{version: number}} S
 */
export class Updates {
  /** @type {Update<S>[]} */
  #backlog = [];
  /** @type {(() => void)[]} */
  #readers = [];
  #version = -1;
  #isOver = false;
  /** @type {ParlourError | undefined} */
  #failure;
  #unsubscribe;

  /** @param {(listener: Listener<S>) => () => void} subscribe */
  constructor(subscribe) {
    this.#unsubscribe = subscribe({
      update: (update) => this.#add(update),
      end: (error) => this.#end(error.code === "CLOSED" ? undefined : error),
    });
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  /** @returns {Promise<IteratorResult<Update<S>, undefined>>} */
  async next() {
    while (this.#backlog.length === 0 && !this.#isOver) {
      await new Promise((resolve) => this.#readers.push(() => resolve(null)));
    }
    const value = this.#backlog.shift();
    if (value) return { done: false, value };
    if (this.#failure) throw this.#failure;
    return { done: true, value: undefined };
  }

  /** @returns {Promise<IteratorResult<Update<S>, undefined>>} */
  async return() {
    this.close();
    return { done: true, value: undefined };
  }

  close() {
    this.#unsubscribe();
    this.#backlog = [];
    this.#end(undefined);
  }

  /** @param {Update<S>} update */
  #add(update) {
    if (update.snapshot.version === this.#version) return;
    this.#version = update.snapshot.version;
    this.#backlog.push(update);
    const [oldest, second] = this.#backlog;
    if (this.#backlog.length > BACKLOG && oldest && second) {
      for (const event of second.events) oldest.events.push(event);
      this.#backlog.splice(0, 2, { ...oldest, snapshot: second.snapshot });
    }
    this.#wake();
  }

  /** @param {ParlourError | undefined} failure */
  #end(failure) {
    this.#isOver = true;
    this.#failure = failure;
    this.#wake();
  }

  #wake() {
    for (const reader of this.#readers.splice(0)) reader();
  }
}
