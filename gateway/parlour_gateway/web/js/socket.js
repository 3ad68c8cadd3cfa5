/**
 * The page's socket, as this browser's player. A request is retried until the server accepts or refuses it,
 * and is lost only when the page closes.
 */

import { Client, ParlourError } from "/static/client/index.js";
import { gameKey } from "/static/client/socket.js";
import { setClock } from "./clock.js";
import { tokenSource } from "./guest.js";

/** @import { Command, GameEvent, Snapshot } from "./wire.js" */

/**
 * @template View
 * @typedef {object} Watcher
 * @property {(snapshot: Snapshot<View>, events: GameEvent[], isFirst: boolean) => void} show
 *   `isFirst` marks the first snapshot of each connection.
 * @property {(refusal: ParlourError) => void} lost The game is missing or forbidden. Watching has stopped.
 */

/**
 * @template View
 * @typedef {object} Watched
 * @property {() => void} expect Waits for the first snapshot of the present connection, if there is one.
 * @property {(snapshot: Snapshot<View>) => void} answered
 * @property {Watcher<View>["lost"]} lose
 */

const STALL_MS = 2_000;

const client = new Client(location.origin, {
  token: {
    // Even a lockout is waited out, with the game still on the page, since the player may sign in again.
    get: () =>
      tokenSource.get().catch(({ message }) => Promise.reject(new ParlourError("UNAVAILABLE", message))),
    refused(token, refusal) {
      tokenSource.refused(token, refusal);
      return true;
    },
  },
  // The timeout is longer than the gateway's for a service, so no answer by then means a dead connection.
  retries: { attempts: Infinity, firstPauseMs: 250, longestPauseMs: 3_000, timeoutMs: 12_000 },
});

/**
 * Fires "change" when `state` or `stalled` may have changed, and when a game has.
 * @template View
 */
export class GameSocket extends EventTarget {
  #socket;
  /** @type {Set<{isLate: boolean}>} */
  #awaited = new Set();
  /** @type {Map<string, Watched<View>>} */
  #watched = new Map();

  /** @param {(view: unknown) => view is View} isView Messages whose view fails this check are ignored. */
  constructor(isView) {
    super();
    this.#socket = client.socket({
      isView,
      onState: () => {
        for (const watched of this.#watched.values()) watched.expect();
        this.#changed();
      },
      onUnreadable: (cause) => console.warn("Ignored an unreadable answer:", String(cause)),
    });
    addEventListener("online", () => this.retryNow());
  }

  get state() {
    return this.#socket.state;
  }

  /** Whether some request has waited long enough that the player should be told. */
  get stalled() {
    return [...this.#awaited].some(({ isLate }) => isLate);
  }

  /** @param {string} kind @param {object} options */
  async create(kind, options) {
    return /** @type {Snapshot<View>} */ (await this.#socket.create(kind, options).finally(this.#await()));
  }

  /**
   * Sends a command. The game's watcher sees the outcome before the promise settles.
   * @param {string} kind @param {string} id @param {Command} command @param {number} [expectedVersion]
   */
  async command(kind, id, command, expectedVersion) {
    const watched = () => this.#watched.get(gameKey(kind, id));
    try {
      const sending = this.#socket.send(kind, id, command, { expectedVersion }).finally(this.#await());
      const snapshot = /** @type {Snapshot<View>} */ (await sending);
      watched()?.answered(snapshot);
      return snapshot;
    } catch (error) {
      if (error instanceof ParlourError && error.code === "GAME_NOT_FOUND") watched()?.lose(error);
      throw error;
    }
  }

  /**
   * Subscribes to a game, which can have only one watcher. Returns the function that unsubscribes.
   * @param {string} kind @param {string} id @param {Watcher<View>} watcher
   */
  watch(kind, id, watcher) {
    let arrived = () => this.#changed();
    let shown = 0;
    /** @type {Watcher<View>["show"]} */
    const show = (snapshot, events, isFirst) => {
      if (!isFirst) setClock(snapshot.lastActivityAt);
      shown = snapshot.version;
      watcher.show(snapshot, events, isFirst);
      arrived();
    };
    const subscribe = () =>
      this.#socket.subscribe(kind, id, {
        // A command's answer may have shown this version already, but without its events.
        update: ({ snapshot, events, subscribed }) =>
          (subscribed || snapshot.version >= shown) &&
          show(/** @type {Snapshot<View>} */ (snapshot), events, subscribed),
        end(error) {
          // A game that was restored from a backup is shown as it now stands.
          if (error.code === "REWOUND") unsubscribe = subscribe();
          else entry.lose(error);
        },
      });
    let unsubscribe = subscribe();
    const stop = () => {
      unsubscribe();
      arrived();
      if (this.#watched.get(gameKey(kind, id)) === entry) this.#watched.delete(gameKey(kind, id));
    };
    /** @type {Watched<View>} */
    const entry = {
      expect: () => {
        arrived();
        if (this.state === "online") arrived = this.#await();
      },
      answered: (snapshot) => shown > 0 && snapshot.version > shown && show(snapshot, [], false),
      lose(refusal) {
        stop();
        watcher.lost(refusal);
      },
    };
    this.#watched.set(gameKey(kind, id), entry);
    entry.expect();
    return stop;
  }

  /** Reconnects at once, skipping the backoff. */
  retryNow() {
    this.#socket.reconnect();
  }

  /** Starts the wait for an answer, and returns the function that ends it. */
  #await() {
    const wait = { isLate: false };
    const timer = setTimeout(() => {
      wait.isLate = true;
      this.#changed();
    }, STALL_MS);
    this.#awaited.add(wait);
    return () => {
      clearTimeout(timer);
      this.#awaited.delete(wait);
      this.#changed();
    };
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
