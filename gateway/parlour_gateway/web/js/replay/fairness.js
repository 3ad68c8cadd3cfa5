/**
 * The fairness panel: the seed hash that the server published before play, the seed, and a check that they
 * match.
 */

import { element, icon, setText } from "../dom.js";
import { panel } from "../table/components.js";

/** @import { Fairness } from "./steps.js" */

const VERDICTS = {
  secret: "The server has not revealed this seed, so there is nothing to check.",
  matches: "Checked in this browser: the seed's SHA-256 is the hash that was published before play.",
  differs: "The seed does not match the hash. Do not trust this game's randomness.",
  unchecked: "A browser can check only over HTTPS. To do it yourself, take the SHA-256 of the seed's bytes.",
};

export function createFairness() {
  const hash = element("code", { class: "seed-hash" });
  const seed = element("code", { class: "seed" });
  const verdict = element("p", { class: "replay-check", role: "status" });
  const terms = element(
    "dl",
    {},
    element("dt", {}, "Hash"),
    element("dd", {}, hash),
    element("dt", {}, "Seed"),
    element("dd", {}, seed),
  );
  /** @type {Fairness | null} */
  let shown = null;

  /** @param {Fairness} fairness */
  async function draw(fairness) {
    if (fairness === shown) return;
    shown = fairness;
    const outcome = await check(fairness);
    if (fairness !== shown) return;
    setText(hash, fairness.seedHash);
    setText(seed, fairness.seed ?? "Secret");
    verdict.dataset.outcome = outcome;
    const iconName = { matches: "check", differs: "close", secret: "eye", unchecked: "eye" }[outcome];
    verdict.replaceChildren(icon(iconName), VERDICTS[outcome]);
  }
  return { root: panel("replay-fairness", "Fairness", element("h2", {}, "Fairness"), verdict, terms), draw };
}

/** @param {Fairness} fairness @returns {Promise<keyof typeof VERDICTS>} */
async function check({ seed, seedHash }) {
  if (seed === null) return "secret";
  if (!crypto.subtle) return "unchecked";
  const bytes = Uint8Array.from(seed.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex === seedHash ? "matches" : "differs";
}
