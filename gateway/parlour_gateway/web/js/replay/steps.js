/** Groups a game's events into replay steps: one for each command, with sentences that describe it. */

import { bidiIsolate } from "../dom.js";
import { isMuted, mutedNames } from "../mutes.js";
import { followOccupants } from "../table/occupants.js";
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

/**
 * Builds the steps. A command that produces no sentence, such as picking up a card, is merged into the next
 * step.
 * @param {GameEvent[]} events @param {Phrases} [gamePhrases] Without them, events are described plainly.
 */
export function stepsOf(events, gamePhrases) {
  const phrases = { ...tablePhrases, ...gamePhrases };
  /** @type {Step[]} */
  const steps = [];
  const occupants = followOccupants();
  const muted = mutedNames();
  /** @type {Fairness} */
  let fairness = { seedHash: "", seed: null };
  /** @type {Pick<Step, "events" | "sentences">} */
  let pending = { events: [], sentences: [] };
  const nameOf = (/** @type {number} */ seat) => bidiIsolate(occupants.at(seat)?.name || `Seat ${seat + 1}`);

  for (const event of events) {
    const { type, data, version, at } = event;
    const isArrival = type === "PlayerJoined" || type === "BotAdded";
    if (isArrival) occupants.apply(event);
    if (data.seedHash) fairness = { seedHash: data.seedHash, seed: data.seed ?? null };
    const sentence = (phrases[type] ?? (gamePhrases ? null : plainPhrase(type)))?.(data, nameOf);
    // An event's sentence uses the name that its seat had before it.
    if (!isArrival) occupants.apply(event);
    pending.events.push(event);
    const speaker = type === "ChatSaid" && occupants.at(data.seat);
    if (sentence && !(speaker && isMuted(speaker, muted))) pending.sentences.push(sentence);
    if (event.last && pending.sentences.length > 0) {
      steps.push({ ...pending, version, at, fairness });
      pending = { events: [], sentences: [] };
    }
  }
  return steps;
}
