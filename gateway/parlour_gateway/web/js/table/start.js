/** Starting a multiplayer game or a rematch, and navigating to its page. */

import { api, gamePath } from "../api.js";
import { leaveFor } from "../busy.js";
import { findKind, pageOf } from "../kinds.js";
import { commandsOf } from "../schema.js";

/** @import { Kind } from "../kinds.js" */
/** @import { Snapshot } from "../wire.js" */
/** @typedef {{kind: string, id: string}} Game */
/** @typedef {{bots?: number, match?: boolean}} Opponents */

/** @param {Game} game */
export const gameUrl = ({ kind, id }) => `${pageOf(kind)}?${new URLSearchParams({ game: id })}`;

/** @param {Game} game */
export const replayUrl = ({ kind, id }) => `/replay?${new URLSearchParams({ kind, game: id })}`;

/** @param {Snapshot<unknown>} snapshot @param {string} type */
export const allows = ({ legal }, type) => legal.some((command) => command.type === type);

/** @param {Game} game @param {string} type @returns {Promise<Snapshot<unknown>>} */
export const sendCommand = (game, type, fields = {}) =>
  api("POST", `${gamePath(game)}/commands`, { body: { type, ...fields } });

// A host's table is filled with bots up to this size, if the game allows it.
const USUAL_SEATS = 4;

/**
 * The opponents that a kind of game can be started with, by the label of the button for each.
 * @param {Kind} kind @returns {Record<string, Opponents>}
 */
export function waysToStart({ seats, commands }) {
  const types = commandsOf(commands);
  const isShared = seats?.most !== 1 && types.has("JOIN");
  const quickMatch = isShared ? { "Quick match": { match: true } } : undefined;
  if (seats?.most === 1 || seats?.starts === "open") return { "Play now": {}, ...quickMatch };
  const bots = seats?.starts === "host" ? Math.max(seats.least, USUAL_SEATS) - 1 : Infinity;
  return {
    ...(types.has("ADD_BOT") && { "Play against bots": { bots } }),
    [isShared ? "Invite friends" : "Play now"]: {},
    ...quickMatch,
  };
}

/** @param {Kind | undefined} kind */
export const mayHaveNoClock = (kind) => kind?.options.properties?.turnSeconds?.minimum === 0;

/**
 * Creates a game or finds a quick match, adds any bots, and navigates to it. Rejects with a ParlourError, for the
 * form to show. A game against bots has no clock unless the options name one.
 * @param {string} kind @param {object} options @param {Opponents} [opponents]
 */
export async function startGame(kind, options, { bots = 0, match = false } = {}) {
  const body = /** @type {Record<string, unknown>} */ ({ ...options });
  if (bots > 0 && mayHaveNoClock(await findKind(kind))) body.turnSeconds ??= 0;
  /** @type {Snapshot<unknown>} */
  let game = await api("POST", `/api/v1/games/${kind}${match ? "/match" : ""}`, { body });
  for (let added = 0; added < bots && allows(game, "ADD_BOT"); added++)
    game = await sendCommand(game, "ADD_BOT");
  if (bots > 0 && allows(game, "START")) await sendCommand(game, "START");
  leaveFor(gameUrl(game));
}

/**
 * Opens or joins the rematch, and navigates to it. Its host puts the bots back in their seats.
 * @param {Snapshot<unknown>} ended @param {boolean} canJoin False for a game with no JOIN command.
 */
export async function startRematch(ended, canJoin) {
  // REMATCH is sent even if `next` is set, since that game may have closed.
  const next = { kind: ended.kind, id: (await sendCommand(ended, "REMATCH")).next ?? ended.id };
  // JOIN changes nothing for a player whom REMATCH has seated, and an older server needs it.
  /** @type {Snapshot<unknown>} */
  let game = await (canJoin ? sendCommand(next, "JOIN") : api("GET", gamePath(next)));
  const bots = ended.seats.filter(({ bot }) => bot);
  for (const { seat } of bots) {
    const isFree = ![...game.seats, ...(game.lobby?.held ?? [])].some((taken) => taken.seat === seat);
    if (isFree && allows(game, "ADD_BOT"))
      game = await sendCommand(game, "ADD_BOT", game.lobby ? { seat } : {});
  }
  if (bots.length === ended.seats.length - 1 && allows(game, "START")) await sendCommand(game, "START");
  leaveFor(gameUrl(game));
}
