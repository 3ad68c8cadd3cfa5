/** What a game gives the replay page in its `replay.js`, with a default for whatever is missing or fails. */

import { ParlourError } from "/static/client/index.js";
import { addStyles, importOptional } from "../kinds.js";
import { createDefaultUi } from "../play/game-ui.js";
import { toast } from "../toast.js";

/** @import { Kind } from "../kinds.js" */
/** @import { GameUi } from "../table/components.js" */
/** @import { GameEvent, Snapshot } from "../wire.js" */
/** @import { Phrases } from "./phrases.js" */
/** @import { Round } from "./rounds.js" */

/**
 * @param {Kind} kind @param {Snapshot<unknown>} game @param {HTMLElement} container
 * @returns {Promise<{gameUi: GameUi<unknown>, phrases: Phrases | undefined,
 *   roundsOf: (events: GameEvent[]) => Promise<Round[] | undefined>}>}
 */
export async function loadGameParts(kind, game, container) {
  const [own] = await Promise.all([importOptional(kind, "replay.js"), addStyles(kind, "replay.css")]);
  /** @param {string} name @param {unknown[]} args */
  async function call(name, ...args) {
    try {
      if ("failure" in own) throw own.failure;
      return await own[name]?.(...args);
    } catch (cause) {
      // A request that failed is worth trying again.
      if (cause instanceof ParlourError) throw cause;
      toast(`This game's replay module failed, so the replay is plain. ${cause}`);
    }
  }
  const [ownUi, phrases] = await Promise.all([
    call("createGameUi", container, { id: game.id, send: null }),
    call("phrasesFor", game),
  ]);
  const roundsOf = (/** @type {GameEvent[]} */ events) => call("roundsOf", events);
  if (!ownUi) container.replaceChildren();
  return { gameUi: ownUi ?? (await createDefaultUi(kind, container, null)), phrases, roundsOf };
}
