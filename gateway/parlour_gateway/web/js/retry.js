/** What the socket and plain HTTP share in repeating a request safely. */

/** Jittered, so that the clients of a restarted gateway do not return as one. @param {number} failures */
export const backoff = (failures) => Math.min(3_000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);

// crypto.randomUUID is missing on plain-http addresses.
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
