/** Keeps one signed-in connection open, through any outage. */

import { Connection, webSocketClass } from "./connection.js";
import { endsToken, ParlourError, unreachable } from "./errors.js";
import { backoff, pause } from "./retries.js";
import { reportRefusal, tokenOf } from "./transport.js";

/** @import { Owner } from "./connection.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {"connecting" | "online" | "reconnecting" | "closed"} State */

/**
 * @typedef {Pick<Owner, "isView" | "updated" | "revoked" | "unreadable">
 *   & {changed: (closedBy?: ParlourError) => void}} LineOwner `changed` is called when `state` has.
 */

export class Line {
  /** @type {State} */
  state = "connecting";
  #transport;
  #owner;
  /** @type {Connection | undefined} */
  #connection;
  /** @type {ParlourError | undefined} */
  #closedBy;
  /** Those who wait for the next attempt to connect. @type {((failure?: ParlourError) => void)[]} */
  #waiting = [];
  /** Cuts pauses short when the line comes up, or is closed. */
  #wake = new AbortController();
  /** Numbers the attempts, so that one which has been given up can tell. */
  #attempt = 0;
  #failures = 0;
  #onlineAt = Number.NaN;
  /** @type {string | undefined} */
  #playerId;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Transport} transport @param {LineOwner} owner */
  constructor(transport, owner) {
    this.#transport = transport;
    this.#owner = owner;
    this.#connect();
  }

  /** The connection, while it is signed in. */
  get connection() {
    return this.state === "online" && this.#connection?.isOpen ? this.#connection : undefined;
  }

  /** Waits for the connection, and throws if the next attempt at one fails. @returns {Promise<void>} */
  async ready() {
    if (this.connection) return;
    const failure = this.#closedBy ?? (await new Promise((resolve) => this.#waiting.push(resolve)));
    if (failure) throw failure;
  }

  /** @param {number} ms */
  async pause(ms) {
    if (!this.#closedBy) await pause(ms, this.#wake.signal);
  }

  reconnect() {
    if (this.#closedBy) return;
    this.#hangUp(unreachable(this.#transport.url, "the connection was replaced"));
    this.#connect();
    if (this.state === "online") this.#become("reconnecting");
  }

  /** @param {ParlourError} error */
  close(error) {
    if (this.#closedBy) return;
    this.#closedBy = error;
    this.#hangUp(error);
    this.#become("closed", error);
  }

  async #connect() {
    const attempt = this.#attempt;
    const { url, token: source, retries } = this.#transport;
    try {
      const [Socket, token] = await Promise.all([webSocketClass(), tokenOf(source)]);
      if (attempt !== this.#attempt) return;
      if (!token) throw new ParlourError("UNAUTHORIZED", "A socket needs a player. Sign in first.");
      this.#connection = new Connection(new Socket(`${url.replace("http", "ws")}/api/v1/ws`), token, {
        ...this.#owner,
        timeoutMs: retries.timeoutMs,
        welcomed: (playerId) => this.#welcomed(playerId, typeof source === "string"),
        lost: (error) => {
          // A token that ends while in use may have a successor, as after a new password. HELLO will tell.
          const mayGoOn = reportRefusal(source, token, error) || this.state === "online";
          this.#lost(error, !mayGoOn && (endsToken(error) || error.code === "FORBIDDEN"));
        },
      });
    } catch (cause) {
      if (attempt !== this.#attempt) return;
      const isOurs = cause instanceof ParlourError;
      this.#lost(isOurs ? cause : unreachable(url, String(cause), cause), isOurs && !cause.mayPass);
    }
  }

  /** @param {string} playerId @param {boolean} keepsPlayer */
  #welcomed(playerId, keepsPlayer) {
    if (keepsPlayer && playerId !== (this.#playerId ?? playerId)) {
      this.close(new ParlourError("UNAUTHORIZED", "The client is now another player. Open a new socket."));
      return;
    }
    this.#playerId = playerId;
    this.#onlineAt = performance.now();
    this.#become("online");
  }

  /** @param {ParlourError} error @param {boolean} isFinal */
  #lost(error, isFinal) {
    const { retries, url } = this.#transport;
    // A server that welcomes and then hangs up at once is backed off from too.
    if (this.state === "online" && performance.now() - this.#onlineAt > 1000) this.#failures = 0;
    this.#failures++;
    // An address that has never answered is more likely wrong than down.
    if (isFinal || (Number.isNaN(this.#onlineAt) && this.#failures >= retries.attempts)) {
      this.close(error);
      return;
    }
    this.#timer = setTimeout(() => this.#connect(), backoff(retries, this.#failures));
    this.#become("reconnecting", error.mayPass ? error : unreachable(url, error.message, error));
  }

  /** @param {ParlourError} error */
  #hangUp(error) {
    this.#attempt++;
    clearTimeout(this.#timer);
    this.#connection?.close(error);
    this.#connection = undefined;
  }

  /** @param {State} state @param {ParlourError} [failure] */
  #become(state, failure) {
    const isNew = state !== this.state;
    this.state = state;
    if (state !== "reconnecting") {
      this.#wake.abort();
      this.#wake = new AbortController();
    }
    for (const resolve of this.#waiting.splice(0)) resolve(failure);
    if (isNew) this.#owner.changed(this.#closedBy);
  }
}
