/** Backoff and idempotency keys, which the WebSocket and HTTP clients both use to retry safely. */

/**
 * Exponential backoff in ms, with jitter so that clients do not all reconnect at once after a gateway
 * restart.
 * @param {number} failures
 */
export const backoff = (failures) => Math.min(3_000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);

// Not crypto.randomUUID, which is unavailable on plain-HTTP origins.
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
