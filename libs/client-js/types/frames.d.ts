/** Reading the frames that the gateway's socket sends. */
import type { ErrorFrame, PatchFrame, Pong, ResultFrame, UpdateFrame, Welcome } from "../types/schema.js";
import type { Snapshot } from "./kinds.js";
export type Result = Omit<ResultFrame, "snapshot"> & {
    snapshot: Snapshot | null;
};
export type WholeUpdate = Omit<UpdateFrame, "snapshot"> & {
    snapshot: Snapshot;
};
export type Frame = Welcome | Pong | ErrorFrame | Result | WholeUpdate | PatchFrame;
/** @import { ErrorFrame, PatchFrame, Pong, ResultFrame, UpdateFrame, Welcome } from "../types/schema.js" */
/** @import { Snapshot } from "./kinds.js" */
/**
 * The specification's frames, with the snapshot of any game.
 * @typedef {Omit<ResultFrame, "snapshot"> & {snapshot: Snapshot | null}} Result
 * @typedef {Omit<UpdateFrame, "snapshot"> & {snapshot: Snapshot}} WholeUpdate
 * @typedef {Welcome | Pong | ErrorFrame | Result | WholeUpdate | PatchFrame} Frame
 */
/** @param {unknown} value @returns {value is Record<string, unknown>} */
export declare function isRecord(value: unknown): value is Record<string, unknown>;
/** @param {unknown} value @param {(view: unknown) => boolean} isView @returns {value is Snapshot} */
export declare function isSnapshot(value: unknown, isView: (view: unknown) => boolean): value is Snapshot;
/**
 * Parses and checks a frame, and throws if it is unreadable. One of an unknown type is null.
 * @param {string} text @param {(view: unknown) => boolean} isView @returns {Frame | null}
 */
export declare function readFrame(text: string, isView: (view: unknown) => boolean): Frame | null;
