/** The server's time, so that timers and deadlines are right on a device whose clock is not. */

import { loadStored, saveStored } from "./storage.js";

let skewMs = Number(loadStored("clockSkewMs")) || 0;

/** @param {string} justNow The server's ISO time for something that has only just happened. */
export function setClock(justNow) {
  const skew = Date.parse(justNow) - Date.now();
  // Smaller differences are mostly latency, and following them would make timers stutter.
  if (Math.abs(skew - skewMs) > 500) {
    skewMs = skew;
    saveStored("clockSkewMs", skew);
  }
}

export function serverNow() {
  return Date.now() + skewMs;
}

/** As m:ss, or h:mm:ss from an hour on. @param {number} ms */
export function formatDuration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return minutes < 60
    ? `${minutes}:${pad(seconds)}`
    : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}
