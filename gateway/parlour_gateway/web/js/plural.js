/** Formats a count with its noun, such as "1 card" or "2 cards". */

/** @param {number} count @param {string} noun */
export const pluralize = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
