/**
 * An estimate of the server's time, so that timers and deadlines are right even if the device's clock is
 * wrong.
 */

import { pluralize } from "./plural.js";
import { loadStored, saveStored } from "./storage.js";

let skewMs = Number(loadStored("clockSkewMs")) || 0;

/** @param {string} justNow The server's ISO time for something that has only just happened. */
export function setClock(justNow) {
  const skew = Date.parse(justNow) - Date.now();
  // Ignore small changes in skew: they are mostly latency, and would make timers stutter.
  if (Math.abs(skew - skewMs) > 500) {
    skewMs = skew;
    saveStored("clockSkewMs", skew);
  }
}

export function serverNow() {
  return Date.now() + skewMs;
}

/** Formats a duration as m:ss, or as h:mm:ss from one hour up. @param {number} ms */
export function formatDuration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return minutes < 60
    ? `${minutes}:${pad(seconds)}`
    : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/** Formats a countdown as m:ss, or as "23 h 59 min" from one hour up. @param {number} ms */
export function formatTimeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? formatDuration(seconds * 1000) : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const UNIT_SECONDS = { day: 86_400, hour: 3_600, minute: 60, second: 1 };

/** Formats a length of time in words, such as "1 day" or "1 minute 30 seconds". @param {number} seconds */
export function formatPeriod(seconds) {
  let left = seconds;
  const parts = Object.entries(UNIT_SECONDS).flatMap(([unit, size]) => {
    const count = Math.floor(left / size);
    left %= size;
    return count > 0 ? pluralize(count, unit) : [];
  });
  return parts.join(" ");
}

/** Formats an ISO time as a date and time in the browser's zone. @param {string} at */
export const formatMoment = (at) =>
  new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
