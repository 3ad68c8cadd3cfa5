/** Reading the frames that the gateway's socket sends. */

/** @import { ErrorFrame, PatchFrame, Pong, ResultFrame, UpdateFrame, Welcome } from "../types/schema.js" */
/** @import { Snapshot } from "./kinds.js" */

/**
 * The specification's frames, with the snapshot of any game.
 * @typedef {Omit<ResultFrame, "snapshot"> & {snapshot: Snapshot | null}} Result
 * @typedef {Omit<UpdateFrame, "snapshot"> & {snapshot: Snapshot}} WholeUpdate
 * @typedef {Welcome | Pong | ErrorFrame | Result | WholeUpdate | PatchFrame} Frame
 */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value @param {(view: unknown) => boolean} isView @returns {value is Snapshot} */
export function isSnapshot(value, isView) {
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

/** @param {unknown} value */
const isEvents = (value) => Array.isArray(value) && value.every(isRecord);

/**
 * Parses and checks a frame, and throws if it is unreadable. One of an unknown type is null.
 * @param {string} text @param {(view: unknown) => boolean} isView @returns {Frame | null}
 */
export function readFrame(text, isView) {
  const frame = JSON.parse(text);
  const { type, snapshot, events } = frame;
  /** @type {Record<Frame["type"], () => boolean>} */
  const checks = {
    WELCOME: () => true,
    PONG: () => true,
    ERROR: () => typeof frame.code === "string" && typeof frame.message === "string",
    RESULT: () => (snapshot === null || isSnapshot(snapshot, isView)) && isEvents(events ?? []),
    UPDATE: () => (Array.isArray(frame.patch) || isSnapshot(snapshot, isView)) && isEvents(events),
  };
  if (!Object.hasOwn(checks, type)) return null;
  if (!checks[/** @type {Frame["type"]} */ (type)]()) throw new TypeError("unexpected shape");
  return frame;
}
