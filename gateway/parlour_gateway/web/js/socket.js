/**
 * The page's WebSocket client, for any game: it signs in, reconnects, resubscribes and retries.
 *
 * A request is retried with the same idempotency key until the server accepts or refuses it, so a
 * promise rejects only with a Refusal. Each game has one request in flight, so that a retry cannot
 * be overtaken by a later move. Pending requests are lost when the page closes.
 */

import { setClock } from "./clock.js";
import { ensureGuest, lockout, noteRefusedToken } from "./guest.js";
import { backoff, randomKey } from "./retry.js";
import { Refusal, readFrame } from "./wire.js";

/** @import { Command, GameEvent, Snapshot } from "./wire.js" */

/**
 * @template View
 * @typedef {object} Watcher
 * @property {(snapshot: Snapshot<View>, events: GameEvent[], isFirst: boolean) => void} show
 *   `isFirst` marks the first snapshot of each connection.
 * @property {(refusal: Refusal) => void} lost The game is missing or forbidden. Watching has stopped.
 */

/**
 * @template View
 * @typedef {object} Request
 * @property {{type: string, ref: string, kind: string, id?: string}} message
 * @property {(snapshot: Snapshot<View> | null) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {number} queuedAt
 * @property {number} failures
 * @property {number} [timer] Set while it waits for a response or for its next retry.
 */

// Longer than the gateway's timeout for a service, so no response by then means that the connection is dead.
const RESPONSE_TIMEOUT_MS = 12_000;
const PING_MS = 20_000;
const STALL_MS = 2_000;

/**
 * Fires "change" when `state` or `stalled` may have changed.
 * @template View
 */
export class GameSocket extends EventTarget {
  /** @type {"connecting" | "online" | "reconnecting"} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Request<View>[]} */
  #outbox = [];
  /** @type {Map<string, {kind: string, id: string, version: number, ref: string, watcher: Watcher<View>}>} */
  #watched = new Map();
  #isView;
  #token = "";
  #attempt = 0;
  #failures = 0;
  /** The timer for the connection's next action: reconnect, ping, or time out. */
  #timer = 0;

  /** @param {(view: unknown) => view is View} isView Messages whose view fails this check are ignored. */
  constructor(isView) {
    super();
    this.#isView = isView;
    addEventListener("online", () => this.retryNow());
    this.#connect();
  }

  /** Whether some request has waited long enough that the player should be told. */
  get stalled() {
    return this.#outbox.some(({ queuedAt }) => performance.now() - queuedAt >= STALL_MS);
  }

  /** @param {string} kind @param {object} options */
  async create(kind, options) {
    const snapshot = await this.#request({ type: "CREATE", kind, options, key: randomKey() });
    return /** @type {Snapshot<View>} */ (snapshot);
  }

  /**
   * Sends a command. The game's watcher sees the outcome before the promise settles.
   * @param {string} kind @param {string} id @param {Command} command @param {number} [expectedVersion]
   */
  command(kind, id, command, expectedVersion) {
    return this.#request({ type: "COMMAND", kind, id, command, expectedVersion, key: randomKey() });
  }

  /**
   * Subscribes to a game, which can have only one watcher. Returns the function that unsubscribes.
   * @param {string} kind @param {string} id @param {Watcher<View>} watcher
   */
  watch(kind, id, watcher) {
    const entry = { kind, id, version: 0, ref: "", watcher };
    this.#watched.set(gameKey(entry), entry);
    if (this.state === "online") this.#subscribe(entry);
    return () => {
      if (this.#watched.get(gameKey(entry)) !== entry) return;
      this.#watched.delete(gameKey(entry));
      this.#request({ type: "UNSUBSCRIBE", kind, id }).catch(console.warn);
    };
  }

  /** Reconnects at once, skipping the backoff. */
  retryNow() {
    this.#disconnect();
    this.#connect();
  }

  async #connect() {
    clearTimeout(this.#timer);
    const attempt = ++this.#attempt;
    if (lockout()) return;
    const guest = await ensureGuest().catch((cause) => console.warn("Could not sign in:", String(cause)));
    if (attempt !== this.#attempt) return;
    if (!guest) {
      this.#disconnect();
      return;
    }
    this.#token = guest.token;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1/ws`);
    socket.onopen = () => this.#send({ type: "HELLO", token: guest.token });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#disconnect();
    this.#socket = socket;
    this.#schedule(RESPONSE_TIMEOUT_MS, () => this.#disconnect());
  }

  #disconnect() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const request of this.#outbox) clearTimer(request);
    // Subscriptions end with their connection, and the next connection subscribes again.
    this.#outbox = this.#outbox.filter(({ message }) => !message.type.endsWith("SUBSCRIBE"));
    this.state = "reconnecting";
    this.#schedule(backoff(this.#failures++), () => this.#connect());
    this.#flush();
  }

  /** @param {string} frame */
  #receive(frame) {
    const message = readFrame(frame, this.#isView);
    if (!message) return;
    this.#schedule(PING_MS, () => {
      this.#send({ type: "PING" });
      this.#schedule(RESPONSE_TIMEOUT_MS, () => this.#disconnect());
    });
    if (message.type === "WELCOME") {
      this.state = "online";
      // Queue subscriptions ahead of pending commands, whose results are no use until the game's version is
      // known.
      const waiting = this.#outbox.splice(0);
      for (const entry of this.#watched.values()) this.#subscribe(entry);
      this.#outbox.push(...waiting);
    } else if (message.type === "UPDATE") {
      this.#show(message.snapshot, message.events, false);
    } else if (message.type === "RESULT") {
      this.#accepted(message.ref, message.snapshot);
    } else if (message.type === "ERROR") {
      this.#refused(message.ref, new Refusal(message.code, message.message));
    }
    this.#flush();
  }

  /** @param {string} ref @param {Snapshot<View> | null} snapshot */
  #accepted(ref, snapshot) {
    const request = this.#outbox.find(({ message }) => message.ref === ref);
    if (!request) return;
    if (!snapshot && request.message.type !== "UNSUBSCRIBE") {
      console.warn("Ignored an unreadable answer: no snapshot");
      return;
    }
    this.#failures = 0;
    this.#remove(request);
    request.resolve(snapshot);
    if (snapshot) this.#show(snapshot, [], request.message.type === "SUBSCRIBE");
  }

  /** @param {string | null | undefined} ref @param {Refusal} refusal */
  #refused(ref, refusal) {
    const request = this.#outbox.find(({ message }) => message.ref === ref);
    const ended = [...this.#watched.values()].find((entry) => entry.ref === ref);
    if (refusal.code === "UNAUTHORIZED" || refusal.code === "BANNED") {
      noteRefusedToken(this.#token, refusal);
      this.#disconnect();
    } else if (!request && ended) {
      // The server ends a subscription when its player may no longer see the game.
      this.#watched.delete(gameKey(ended));
      ended.watcher.lost(refusal);
    } else if (!request) {
      console.warn("The gateway refused a message:", refusal.code, refusal.message);
      if (this.state !== "online") this.#disconnect();
    } else if (isRetryable(refusal, request.message)) {
      clearTimer(request);
      request.timer = setTimeout(
        () => {
          clearTimer(request);
          this.#flush();
        },
        backoff(request.failures++),
      );
    } else {
      this.#remove(request);
      request.reject(refusal);
      if (refusal.code === "GAME_NOT_FOUND" || request.message.type === "SUBSCRIBE") {
        const entry = this.#watched.get(gameKey(request.message));
        this.#watched.delete(gameKey(request.message));
        entry?.watcher.lost(refusal);
      }
    }
  }

  /**
   * @param {Snapshot<View>} snapshot @param {GameEvent[]} events
   * @param {boolean} subscribed True for the response to SUBSCRIBE, which is accepted even if its version
   *   is older, as after a backup is restored.
   */
  #show(snapshot, events, subscribed) {
    const entry = this.#watched.get(gameKey(snapshot));
    if (!entry) return;
    // An UPDATE that follows our own command's RESULT has the same version, but only the UPDATE carries the
    // events.
    const isNew =
      snapshot.version > entry.version || (snapshot.version === entry.version && events.length > 0);
    if (!subscribed && !isNew) return;
    if (!subscribed) setClock(snapshot.lastActivityAt);
    entry.version = snapshot.version;
    entry.watcher.show(snapshot, events, subscribed);
  }

  /** @param {{kind: string, id: string, ref: string}} entry */
  #subscribe(entry) {
    entry.ref = randomKey();
    // A refusal reaches the watcher through `lost`.
    this.#request({ type: "SUBSCRIBE", kind: entry.kind, id: entry.id }, entry.ref).catch(() => {});
  }

  /**
   * @param {{type: string, kind: string, id?: string} & Record<string, unknown>} body
   * @returns {Promise<Snapshot<View> | null>}
   */
  #request(body, ref = randomKey()) {
    return new Promise((resolve, reject) => {
      const message = { ...body, ref };
      this.#outbox.push({ message, resolve, reject, queuedAt: performance.now(), failures: 0 });
      // Report a stall slightly after STALL_MS, since timers may round down.
      setTimeout(() => this.dispatchEvent(new Event("change")), STALL_MS + 50);
      this.#flush();
    });
  }

  /** Sends each game's oldest request, unless it is in flight or waiting for a retry. */
  #flush() {
    const busy = new Set();
    for (const request of this.state === "online" ? this.#outbox : []) {
      if (!busy.has(gameKey(request.message)) && request.timer === undefined) {
        request.timer = setTimeout(() => this.#disconnect(), RESPONSE_TIMEOUT_MS);
        this.#send(request.message);
      }
      busy.add(gameKey(request.message));
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Request<View>} request */
  #remove(request) {
    clearTimer(request);
    this.#outbox = this.#outbox.filter((other) => other !== request);
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {number} ms @param {() => void} step */
  #schedule(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }
}

/**
 * A game's map key. It ignores case, since the server accepts a room code in any case and replies with the
 * canonical one.
 * @param {{kind: string, id?: string}} game
 */
function gameKey({ kind, id = "" }) {
  return `${kind}/${id.trim().toLowerCase()}`;
}

/** Clears a request's timer, which lets it be sent again. @param {{timer?: number}} request */
function clearTimer(request) {
  clearTimeout(request.timer);
  request.timer = undefined;
}

/** @param {Refusal} refusal @param {{type: string}} message */
function isRetryable({ code }, { type }) {
  // Retry a subscription, so that a server error is not mistaken for the loss of a watched game.
  if (code === "INTERNAL_ERROR") return type === "SUBSCRIBE";
  return code === "UNAVAILABLE" || code === "RATE_LIMITED";
}
