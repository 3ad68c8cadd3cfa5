/** One game's subscription, which asks for patches and resumes on each new connection. */

import { ParlourError } from "./errors.js";
import { isSnapshot } from "./frames.js";
import { Games } from "./games.js";
import { applyPatch } from "./patches.js";
import { backoff, pause, retrying } from "./retries.js";
import { Sequence } from "./sequence.js";

/** @import { GameEvent, PatchFrame } from "../types/schema.js" */
/** @import { Owner } from "./connection.js" */
/** @import { WholeUpdate } from "./frames.js" */
/** @import { Snapshot } from "./kinds.js" */
/** @import { Line } from "./line.js" */
/** @import { Listener } from "./sequence.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {Pick<Owner, "isView" | "unreadable"> & {line: Line, transport: Transport}} Context */

/** A server's fault must not be taken for the loss of the game. @param {ParlourError} error */
const mayPass = (error) => error.mayPass || error.code === "INTERNAL_ERROR";

export class Subscription {
  #game;
  #context;
  #listener;
  #sequence;
  /** What the next patch applies to. Listeners get copies. @type {Snapshot | null} */
  #latest = null;
  #ref = "";
  #failures = 0;
  #stopped = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {{kind: string, id: string}} game @param {number | undefined} after @param {Listener} listener
   * @param {Context} context
   */
  constructor(game, after, listener, context) {
    this.#game = game;
    this.#context = context;
    this.#listener = listener;
    this.#sequence = new Sequence(after, (version) => this.#fetchEvents(version), {
      update: (update) => this.#stopped.signal.aborted || apart(() => listener.update(update)),
      end: (error) => this.end(error),
    });
  }

  /** Subscribes, if there is a connection. `isPlain` leaves out what an older gateway refuses. */
  start(isPlain = false) {
    this.#reset();
    const { connection } = this.#context.line;
    if (!connection || this.#stopped.signal.aborted) return;
    const fields = isPlain ? {} : { patches: true, after: this.#sequence.after };
    const ref = connection.ask({ type: "SUBSCRIBE", ...this.#game, ...fields }, (answer) => {
      if (ref !== this.#ref) return;
      if (!(answer instanceof ParlourError)) {
        if (answer.snapshot) this.#accept(answer.snapshot, answer.events ?? [], true);
        else this.#startLater();
      } else if (!isPlain && ["VALIDATION_ERROR", "VERSION_NOT_FOUND"].includes(answer.code)) {
        // The gateway is older than those fields, or the game was restored, which the sequence will report.
        this.start(true);
      } else {
        this.refuse(ref, answer);
      }
    });
    this.#ref = ref;
  }

  /** Takes an update, if it is this game's. @param {WholeUpdate | PatchFrame} frame */
  offer(frame) {
    const latest = this.#latest;
    const { kind, id } = "patch" in frame ? frame : frame.snapshot;
    if (!latest || kind !== latest.kind || id !== latest.id) return;
    try {
      if ("patch" in frame) {
        if (frame.from !== latest.version)
          throw new TypeError(`a patch of version ${frame.from} is out of turn`);
        applyPatch(latest, frame.patch);
        if (!isSnapshot(latest, this.#context.isView)) throw new TypeError("a patch spoilt the snapshot");
      }
    } catch (cause) {
      this.#context.unreadable(cause);
      this.#startLater();
      return;
    }
    this.#failures = 0;
    this.#accept("patch" in frame ? latest : frame.snapshot, frame.events, false);
  }

  /** Takes a refusal, if it is this subscription's. @param {string} ref @param {ParlourError} error */
  refuse(ref, error) {
    if (ref !== this.#ref) return;
    if (mayPass(error)) this.#startLater();
    else this.end(error);
  }

  /** @param {ParlourError} error */
  end(error) {
    if (this.#stopped.signal.aborted) return;
    this.stop();
    apart(() => this.#listener.end(error));
  }

  stop() {
    this.#reset();
    this.#stopped.abort();
  }

  /** @param {Snapshot} snapshot @param {GameEvent[]} events @param {boolean} subscribed */
  #accept(snapshot, events, subscribed) {
    this.#latest = snapshot;
    this.#sequence.add({ snapshot: structuredClone(snapshot), events, subscribed });
  }

  #startLater() {
    this.#reset();
    this.#timer = setTimeout(() => this.start(), backoff(this.#context.transport.retries, ++this.#failures));
  }

  #reset() {
    clearTimeout(this.#timer);
    this.#latest = null;
    this.#ref = "";
  }

  /** Keeps trying through an outage of any length. @param {number} after */
  #fetchEvents(after) {
    const { transport } = this.#context;
    const { signal } = this.#stopped;
    const attempt = () => new Games(transport).events(this.#game.kind, this.#game.id, { after, signal });
    const retries = { ...transport.retries, attempts: Infinity, whenRateLimited: true };
    return retrying(retries, attempt, { wait: (ms) => pause(ms, signal), mayPass });
  }
}

/**
 * Runs a listener, whose exception is reported as uncaught and upsets nothing here.
 * @param {() => void} call
 */
function apart(call) {
  try {
    call();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
