/** Numbers in sentences. */

/** @param {number} count @param {string} noun */
export const pluralize = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
