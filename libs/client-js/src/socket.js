/** The WebSocket client: it sends commands and watches games, and reconnects by itself. */

import { ParlourError } from "./errors.js";
import { Line } from "./line.js";
import { randomKey, retrying } from "./retries.js";
import { Subscription } from "./subscription.js";
import { Updates } from "./updates.js";

/** @import { Connection } from "./connection.js" */
/** @import { Result } from "./frames.js" */
/** @import { Kind, SnapshotOf, TypesOf } from "./kinds.js" */
/** @import { State } from "./line.js" */
/** @import { Listener } from "./sequence.js" */
/** @import { Context } from "./subscription.js" */
/** @import { Transport } from "./transport.js" */

/**
 * @typedef {object} SocketOptions
 * @property {(view: unknown) => boolean} [isView] A frame whose view fails this check is unreadable.
 * @property {(cause: unknown) => void} [onUnreadable] Told of each frame that is ignored as unreadable.
 * @property {(state: State) => void} [onState] Told of each change of `state`.
 */

/**
 * @typedef {{after?: number}} WatchOptions With `after`, the first update has the events since that version.
 */

/**
 * Changes are retried with one key, as over HTTP, and one game's take effect in the order of the calls.
 * @template [Own={}]
 */
export class Socket {
  /** @type {Context} */
  #context;
  /** @type {Map<string, Subscription>} */
  #subscriptions = new Map();
  /** Each game's latest change, which the next one waits for. @type {Map<string, Promise<unknown>>} */
  #lastChanges = new Map();

  /** @param {Transport} transport @param {SocketOptions} [options] */
  constructor(transport, { isView = () => true, onUnreadable: unreadable = () => {}, onState } = {}) {
    const all = () => [...this.#subscriptions.values()];
    const line = new Line(transport, {
      isView,
      unreadable,
      updated(frame) {
        for (const each of all()) each.offer(frame);
      },
      revoked(ref, error) {
        for (const each of all()) each.refuse(ref, error);
      },
      changed(closedBy) {
        // Subscriptions go ahead of the commands that wait, so that their updates come before their results.
        for (const each of all()) closedBy ? each.end(closedBy) : each.start();
        onState?.(line.state);
      },
    });
    this.#context = { line, transport, isView, unreadable };
  }

  /** @returns {State} */
  get state() {
    return this.#context.line.state;
  }

  /**
   * @template {Kind<Own>} K
   * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {{key?: string}} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  create(kind, options, { key } = {}) {
    return this.#change(gameKey(kind, ""), { type: "CREATE", kind, options }, key);
  }

  /**
   * @template {Kind<Own>} K
   * @param {K} kind @param {string} id @param {TypesOf<Own, K>["command"]} command
   * @param {{key?: string, expectedVersion?: number}} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  send(kind, id, command, { key, expectedVersion } = {}) {
    return this.#change(gameKey(kind, id), { type: "COMMAND", kind, id, command, expectedVersion }, key);
  }

  /**
   * A game's updates, for `for await`. A socket can watch each game once at a time.
   * @template {Kind<Own>} K
   * @param {K} kind @param {string} id @param {WatchOptions} [how] @returns {Updates<SnapshotOf<Own, K>>}
   */
  watch(kind, id, how) {
    return new Updates((listener) => this.subscribe(kind, id, listener, how));
  }

  /**
   * As `watch`, with callbacks. Each reconnection gives an update too, even if the game has not changed.
   * @template {Kind<Own>} K
   * @param {K} kind @param {string} id @param {Listener<SnapshotOf<Own, K>>} listener
   * @param {WatchOptions} [how]
   * @returns {() => void} Unsubscribes.
   */
  subscribe(kind, id, listener, { after } = {}) {
    const game = gameKey(kind, id);
    if (this.#subscriptions.has(game)) throw new Error("This socket is already watching that game.");
    const stop = () => {
      if (this.#subscriptions.get(game) !== subscription) return;
      subscription.stop();
      this.#subscriptions.delete(game);
      this.#unsubscribe(kind, id);
    };
    /** @type {Listener<any>} */
    const relay = {
      update: (update) => listener.update(update),
      end(error) {
        stop();
        listener.end(error);
      },
    };
    const subscription = new Subscription({ kind, id }, after, relay, this.#context);
    this.#subscriptions.set(game, subscription);
    subscription.start();
    if (this.state === "closed") this.#context.line.ready().catch((error) => subscription.end(error));
    return stop;
  }

  /** Connects anew at once, as when the network is back or the token has a new name. */
  reconnect() {
    this.#context.line.reconnect();
  }

  /** Ends every subscription, and fails the changes that are not yet answered with `CLOSED`. */
  close() {
    this.#context.line.close(new ParlourError("CLOSED", "The socket has been closed."));
  }

  /** @param {string} game @param {object} message @returns {Promise<any>} */
  async #change(game, message, key = randomKey()) {
    const { line, transport } = this.#context;
    // A copy, since the caller may change its own while this waits.
    const request = JSON.parse(JSON.stringify({ ...message, key }));
    const attempt = async () => {
      while (!line.connection) await line.ready();
      const { snapshot } = await ask(line.connection, request);
      if (!snapshot) throw new ParlourError("BAD_ANSWER", "The server's answer has no snapshot.");
      return snapshot;
    };
    const mayPass = (/** @type {ParlourError} */ error) => error.mayPass && line.state !== "closed";
    const run = () => retrying(transport.retries, attempt, { key, wait: (ms) => line.pause(ms), mayPass });
    // Without the wait, a later command could overtake one that is being retried.
    const change = this.#lastChanges.get(game)?.then(run, run) ?? run();
    this.#lastChanges.set(game, change);
    try {
      return await change;
    } finally {
      if (this.#lastChanges.get(game) === change) this.#lastChanges.delete(game);
    }
  }

  /**
   * It is retried, since the others at the table see this player until it succeeds.
   * @param {string} kind @param {string} id
   */
  #unsubscribe(kind, id) {
    const { line, transport } = this.#context;
    const { connection } = line;
    const attempt = async () => {
      const isNeeded =
        connection && connection === line.connection && !this.#subscriptions.has(gameKey(kind, id));
      if (isNeeded) await ask(connection, { type: "UNSUBSCRIBE", kind, id });
    };
    retrying(transport.retries, attempt, { wait: (ms) => line.pause(ms) }).catch(() => {});
  }
}

/** @param {Connection} connection @param {object} message @returns {Promise<Result>} */
function ask(connection, message) {
  return new Promise((resolve, reject) => {
    connection.ask(message, (answer) => (answer instanceof ParlourError ? reject(answer) : resolve(answer)));
  });
}

/**
 * The same however the id is typed, since the gateway reads a code in any case.
 * @param {string} kind @param {string} id
 */
export const gameKey = (kind, id) => `${kind}/${id.trim().toLowerCase()}`;
