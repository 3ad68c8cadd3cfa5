/** One WebSocket connection: it signs in, pairs answers with requests, and notices when the line is dead. */

import { endsToken, ParlourError, unreachable } from "./errors.js";
import { readFrame } from "./frames.js";

/** @import { PatchFrame } from "../types/schema.js" */
/** @import { Result, WholeUpdate } from "./frames.js" */

/**
 * Answers go to callbacks, since a promise would let the next frame overtake them.
 * @typedef {(answer: Result | ParlourError) => void} Answered
 */

/**
 * @typedef {object} Owner
 * @property {number} timeoutMs
 * @property {(view: unknown) => boolean} isView
 * @property {(playerId: string) => void} welcomed
 * @property {(frame: WholeUpdate | PatchFrame) => void} updated
 * @property {(ref: string, error: ParlourError) => void} revoked A request that was accepted is now refused.
 * @property {(cause: unknown) => void} unreadable
 * @property {(error: ParlourError) => void} lost
 */

const PING_MS = 20_000;
const MESSAGE_TOO_BIG = 1009;

/** The platform's WebSocket. Node has one only from version 22. @returns {Promise<typeof WebSocket>} */
export async function webSocketClass() {
  // @ts-expect-error: `ws` comes without types.
  return globalThis.WebSocket ?? (await import("ws")).default;
}

export class Connection {
  isOpen = true;
  #socket;
  #owner;
  /**
   * By `ref`, oldest first. WELCOME and PONG have none, so their requests go by those names.
   * @type {Map<string, {answered: Answered, size: number, timer: ReturnType<typeof setTimeout>}>}
   */
  #unanswered = new Map();
  #refs = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #ping;

  /** @param {WebSocket} socket Still connecting. @param {string} token @param {Owner} owner */
  constructor(socket, token, owner) {
    this.#socket = socket;
    this.#owner = owner;
    this.#expect("WELCOME", 0, (answer) => answer instanceof ParlourError && this.#lose(answer));
    socket.onopen = () => socket.send(JSON.stringify({ type: "HELLO", token }));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onerror = (/** @type {any} */ { message }) => this.#drop(message || "the connection failed");
    socket.onclose = ({ code }) => {
      const [largest] = [...this.#unanswered].sort(([, a], [, b]) => b.size - a.size);
      if (code === MESSAGE_TOO_BIG && largest) {
        this.#take(largest[0])?.(new ParlourError("TOO_LARGE", "The message is too large for the server."));
      }
      this.#drop(`the connection closed with code ${code}`);
    };
  }

  /** Sends a request, and returns its `ref`. @param {object} message @param {Answered} answered */
  ask(message, answered) {
    const ref = String(++this.#refs);
    const text = JSON.stringify({ ref, ...message });
    this.#expect(ref, text.length, answered);
    this.#socket.send(text);
    return ref;
  }

  /**
   * Closes it without telling the owner. Requests in flight fail with `error`.
   * @param {ParlourError} error
   */
  close(error) {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearTimeout(this.#ping);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    // On a dead line, `ws` would keep Node running while it waits for the server's half of the closing.
    /** @type {{terminate?: () => void}} */ (this.#socket).terminate?.();
    for (const ref of [...this.#unanswered.keys()]) this.#take(ref)?.(error);
  }

  /** @param {string} text */
  #receive(text) {
    let frame;
    try {
      frame = readFrame(text, this.#owner.isView);
    } catch (cause) {
      this.#owner.unreadable(cause);
      return;
    }
    clearTimeout(this.#ping);
    this.#ping = setTimeout(() => {
      this.#expect("PONG", 0, () => {});
      this.#socket.send('{"type":"PING"}');
    }, PING_MS);

    if (frame?.type === "WELCOME") this.#take("WELCOME") && this.#owner.welcomed(frame.playerId);
    else if (frame?.type === "PONG") this.#take("PONG");
    else if (frame?.type === "UPDATE") this.#owner.updated(frame);
    else if (frame?.type === "RESULT") this.#take(String(frame.ref))?.(frame);
    else if (frame) this.#refused(frame.ref, new ParlourError(frame.code, frame.message));
  }

  /** @param {string | null} ref @param {ParlourError} error */
  #refused(ref, error) {
    if (endsToken(error)) {
      this.#lose(error);
      return;
    }
    // An unreadable message may be refused with no ref. The server answers in order, so it is the oldest.
    const [oldest = ""] = this.#unanswered.keys();
    const answered = this.#take(ref ?? oldest);
    if (answered) answered(error);
    else if (ref) this.#owner.revoked(ref, error);
  }

  /** @param {string} ref @param {number} size @param {Answered} answered */
  #expect(ref, size, answered) {
    this.#take(ref);
    const timer = setTimeout(() => this.#drop("it took too long"), this.#owner.timeoutMs);
    this.#unanswered.set(ref, { answered, size, timer });
  }

  /** @param {string} ref */
  #take(ref) {
    const request = this.#unanswered.get(ref);
    this.#unanswered.delete(ref);
    clearTimeout(request?.timer);
    return request?.answered;
  }

  /** @param {string} reason */
  #drop(reason) {
    this.#lose(unreachable(this.#socket.url, reason));
  }

  /** @param {ParlourError} error */
  #lose(error) {
    if (!this.isOpen) return;
    // The requests in flight were not refused themselves, and may be sent again.
    this.close(error.mayPass ? error : unreachable(this.#socket.url, error.message));
    this.#owner.lost(error);
  }
}
