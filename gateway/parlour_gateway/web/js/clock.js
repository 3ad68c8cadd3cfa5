/**
 * An estimate of the server's time, so that timers and deadlines are right even if the device's clock is
 * wrong.
 */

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
