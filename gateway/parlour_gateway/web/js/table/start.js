/** Starting a multiplayer game or a rematch, and navigating to its page. */

import { api, gamePath } from "../api.js";

/** @import { Snapshot } from "../wire.js" */
/** @typedef {{kind: string, id: string}} Game */

/** @param {Game} game */
export const gameUrl = ({ kind, id }) => `/${kind}?${new URLSearchParams({ game: id })}`;

/** @param {Game} game */
export const replayUrl = ({ kind, id }) => `/replay?${new URLSearchParams({ kind, game: id })}`;

/** @param {Snapshot<unknown>} snapshot @param {string} type */
export const allows = ({ legal }, type) => legal.some((command) => command.type === type);

/** @param {Game} game @param {string} type @returns {Promise<Snapshot<unknown>>} */
const sendCommand = (game, type) => api("POST", `${gamePath(game)}/commands`, { body: { type } });

/**
 * Creates a game or finds a quick match, adds any bots, and navigates to it. Rejects with a Refusal, for the
 * form to show.
 * @param {string} kind @param {object} options @param {{bots?: number, match?: boolean}} [opponents]
 */
export async function startGame(kind, options, { bots = 0, match = false } = {}) {
  const opened = await api("POST", `/api/v1/games/${kind}${match ? "/match" : ""}`, { body: options });
  const game = await seatBots(opened, bots);
  if (bots > 0 && allows(game, "START")) await sendCommand(game, "START");
  location.assign(gameUrl(game));
}

/**
 * Creates or joins the rematch. It adds the same number of bots, which leaves a seat free for each other
 * person.
 * @param {Snapshot<unknown>} ended
 */
export async function startRematch(ended) {
  const id = ended.next ?? (await sendCommand(ended, "REMATCH")).next ?? ended.id;
  const joined = await sendCommand({ kind: ended.kind, id }, "JOIN");
  const game = await seatBots(joined, botsAt(ended) - botsAt(joined));
  if (botsAt(ended) === ended.seats.length - 1 && allows(game, "START")) await sendCommand(game, "START");
  location.assign(gameUrl(game));
}

/** @param {Snapshot<unknown>} snapshot */
const botsAt = ({ seats }) => seats.filter(({ bot }) => bot).length;

/** @param {Snapshot<unknown>} snapshot @param {number} count */
async function seatBots(snapshot, count) {
  let game = snapshot;
  for (let added = 0; added < count && allows(game, "ADD_BOT"); added++)
    game = await sendCommand(game, "ADD_BOT");
  return game;
}
