/** Puts one game's updates in order, with every event once, whatever the connection does. */

import { ParlourError } from "./errors.js";

/** @import { GameEvent } from "../types/schema.js" */
/** @import { Snapshot } from "./kinds.js" */

/**
 * @template [S=Snapshot]
 * @typedef {object} Update
 * @property {S} snapshot The caller's own: nothing changes it later, and changing it harms nothing.
 * @property {GameEvent[]} events Those that lead from the previous update to this one.
 * @property {boolean} subscribed True if it answers a subscription, so that its events may be old news.
 */

/**
 * @template [S=Snapshot]
 * @typedef {object} Listener
 * @property {(update: Update<S>) => void} update
 * @property {(error: ParlourError) => void} end The subscription is over. Not called if it is stopped.
 */

export class Sequence {
  /** @type {Update[]} */
  #queue = [];
  /** The version that the listener has. */
  #version;
  /** That version's time. A restored game may reach the same number again, but not at the same time. */
  #at = "";
  #fetch;
  #listener;

  /**
   * @param {number | undefined} after @param {(after: number) => Promise<GameEvent[]>} fetch
   * @param {Listener} listener
   */
  constructor(after, fetch, listener) {
    this.#version = after;
    this.#fetch = fetch;
    this.#listener = listener;
  }

  /** Where to resume. The last event is asked for again, to check that it stands. */
  get after() {
    return this.#version && this.#at ? this.#version - 1 : this.#version;
  }

  /** Passes an update on: at once, unless events are missing before it. @param {Update} update */
  async add(update) {
    if (this.#queue.push(update) > 1) return;
    try {
      for (let next = this.#queue[0]; next; this.#queue.shift(), next = this.#queue[0]) {
        const events = this.#atHand(next) ?? this.#checked(await this.#fetch(this.after ?? 0), next.snapshot);
        const { version, lastActivityAt } = next.snapshot;
        if (version < (this.#version ?? 0) + (next.subscribed ? 0 : 1)) continue;
        this.#version = version;
        this.#at = lastActivityAt;
        this.#listener.update({ ...next, events });
      }
    } catch (cause) {
      const unreadable = new ParlourError("BAD_ANSWER", "The game's events could not be read.", { cause });
      this.#listener.end(cause instanceof ParlourError ? cause : unreadable);
    }
  }

  /** The events that lead to an update, or null if they must be fetched. @param {Update} update */
  #atHand({ snapshot, events, subscribed }) {
    const seen = this.#version;
    if (seen === undefined || (!subscribed && snapshot.version <= seen)) return [];
    if (snapshot.version === seen && this.#stands(snapshot.lastActivityAt)) return [];
    if (events.at(-1)?.version !== snapshot.version) return null;
    if (!subscribed && events[0]?.version === seen + 1) return events;
    return events[0]?.version === (this.after ?? 0) + 1 ? this.#checked(events, snapshot) : null;
  }

  /** @param {GameEvent[]} events Those from `after`. @param {Snapshot} snapshot */
  #checked(events, { version }) {
    const seen = this.#version ?? 0;
    const news = events.filter((event) => event.version > seen && event.version <= version);
    const isRewound = this.#at ? !this.#stands(events[0]?.at ?? "") : version < seen;
    if (isRewound || news.length < version - seen) {
      throw new ParlourError(
        "REWOUND",
        `The game has been restored to before version ${seen}. Watch it anew.`,
      );
    }
    return news;
  }

  /** @param {string} at */
  #stands(at) {
    return !this.#at || Date.parse(at) === Date.parse(this.#at);
  }
}
