/** Groups a game's events into replay steps: one for each command, with sentences that describe it. */

import { bidiIsolate } from "../dom.js";
import { plainPhrase, tablePhrases } from "./phrases.js";

/** @import { GameEvent } from "../wire.js" */
/** @import { Phrases } from "./phrases.js" */

/**
 * @typedef {{seedHash: string, seed: string | null}} Fairness
 * @typedef {object} Step
 * @property {number} version The game's version after this step.
 * @property {string} at
 * @property {GameEvent[]} events
 * @property {(Node | string)[]} sentences
 * @property {Fairness} fairness For the step's round. It includes the seed if that has been revealed.
 */

const VACATING = new Set(["SeatFreed", "PlayerKickedFromLobby", "PlayerChangedSeat"]);

/**
 * Builds the steps. A command that produces no sentence, such as picking up a card, is merged into the next
 * step.
 * @param {GameEvent[]} events @param {Phrases} [gamePhrases] Without them, events are described plainly.
 */
export function stepsOf(events, gamePhrases) {
  const phrases = { ...tablePhrases, ...gamePhrases };
  /** @type {Step[]} */
  const steps = [];
  /** @type {string[]} */
  let names = [];
  /** @type {Fairness} */
  let fairness = { seedHash: "", seed: null };
  /** @type {Pick<Step, "events" | "sentences">} */
  let pending = { events: [], sentences: [] };
  const nameOf = (/** @type {number} */ seat) => bidiIsolate(names[seat] || `Seat ${seat + 1}`);

  for (const event of events) {
    const { type, data, version, at } = event;
    if (type === "PlayerJoined" || type === "BotAdded") names[data.seat] = data.name;
    if (data.seedHash) fairness = { seedHash: data.seedHash, seed: data.seed ?? null };
    const sentence = (phrases[type] ?? (gamePhrases ? null : plainPhrase(type)))?.(data, nameOf);
    // An event's sentence uses the name that its seat had before it.
    if (type === "PlayerChangedSeat") names[data.to] = names[data.seat] ?? "";
    if (VACATING.has(type)) names[data.seat] = "";
    if (type === "SeatRenamed") names[data.seat] = data.name;
    if (type === "SeatGivenUp") names[data.seat] = `Bot ${data.seat + 1}`;
    // Seats are renumbered without gaps when play begins.
    if (type === "GameStarted") names = names.filter(Boolean);
    pending.events.push(event);
    if (sentence) pending.sentences.push(sentence);
    if (event.last && pending.sentences.length > 0) {
      steps.push({ ...pending, version, at, fairness });
      pending = { events: [], sentences: [] };
    }
  }
  return steps;
}
