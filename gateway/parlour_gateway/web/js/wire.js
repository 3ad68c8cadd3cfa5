/** The message types of the gateway's WebSocket, and the validation of incoming messages. */

/**
 * @typedef {{seat: number, name: string, bot: boolean, connected: boolean, auto: boolean,
 *   replaces?: string | null}} Seat `replaces` names the person who gave the seat up to this bot.
 * @typedef {{version: number, type: string, at: string, last: boolean, data: Record<string, any>}} GameEvent
 * @typedef {{type: string} & Record<string, unknown>} Command
 */

/**
 * @typedef {object} Lobby
 * @property {number} host
 * @property {number} least
 * @property {number} most
 * @property {"full" | "host"} starts
 * @property {Record<string, unknown>} options
 * @property {number[][]} teams
 * @property {number[]} ready
 * @property {{seat: number, name: string}[]} held
 * @property {number | null} yourSeat The seat that is held for this viewer.
 * @property {boolean} removed Whether the host removed this viewer.
 * @property {boolean} quickMatch
 * @property {string | null} startsAt When a quick match starts by itself.
 */

/**
 * @template View
 * @typedef {object} Snapshot
 * @property {string} kind
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished"} status
 * @property {number | null} seat Null for a spectator.
 * @property {Seat[]} seats
 * @property {Lobby | null} [lobby] Only while the game waits, and not from an older server.
 * @property {string | null} deadline
 * @property {View} view
 * @property {Command[]} legal
 * @property {{winners: number[], reason: string} | null} result
 * @property {{seedHash: string, seed: string | null}} fairness
 * @property {string | null} next The id of the rematch.
 * @property {string} createdAt
 * @property {string} lastActivityAt
 */

/**
 * @template View
 * @typedef {{type: "WELCOME" | "PONG"}
 *   | {type: "RESULT", ref: string, snapshot: Snapshot<View> | null}
 *   | {type: "UPDATE", snapshot: Snapshot<View>, events: GameEvent[]}
 *   | {type: "ERROR", ref?: string | null, code: string, message: string}} Incoming
 */

/** An error for a request that failed and will not be retried. Its message can be shown to the player. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {Record<string, unknown>} [body] The whole error. */
  constructor(code, message, body = {}) {
    super(message);
    this.code = code;
    this.body = body;
  }
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value @param {(view: unknown) => boolean} isView */
function isSnapshot(value, isView) {
  return (
    isRecord(value) &&
    typeof value.kind === "string" &&
    typeof value.id === "string" &&
    Number.isInteger(value.version) &&
    (value.seat === null || Number.isInteger(value.seat)) &&
    Array.isArray(value.seats) &&
    isView(value.view)
  );
}

/** @param {Record<string, unknown>} message @param {(view: unknown) => boolean} isView */
function isIncoming(message, isView) {
  switch (message.type) {
    case "WELCOME":
    case "PONG":
      return true;
    case "RESULT":
      return (
        typeof message.ref === "string" && (message.snapshot === null || isSnapshot(message.snapshot, isView))
      );
    case "UPDATE":
      return isSnapshot(message.snapshot, isView) && Array.isArray(message.events);
    case "ERROR":
      return typeof message.code === "string" && typeof message.message === "string";
    default:
      return false;
  }
}

/**
 * Parses and validates one frame. An invalid frame is logged, and the result is null.
 * @template View
 * @param {string} frame
 * @param {(view: unknown) => view is View} isView
 * @returns {Incoming<View> | null}
 */
export function readFrame(frame, isView) {
  try {
    const message = JSON.parse(frame);
    if (!isRecord(message) || !isIncoming(message, isView)) throw new TypeError("unexpected shape");
    return /** @type {Incoming<View>} */ (message);
  } catch (cause) {
    console.warn("Ignored an unreadable answer:", String(cause), String(frame).slice(0, 200));
    return null;
  }
}
