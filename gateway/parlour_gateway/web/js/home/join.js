/** Getting into a game from its code or its link. */

import { storedGuest } from "../guest.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { gameUrl, replayUrl } from "../table/start.js";
import { isRecord, Refusal } from "../wire.js";
import { KINDS } from "./listings.js";

/** @import { Game } from "../table/start.js" */

/** @type {GameSocket<Record<string, unknown>> | undefined} */
let socket;
/** A socket keeps the name that it signed in with. @type {string | undefined} */
let socketName;

/** Takes a seat if there is one, and gives the address to go to. Rejects with a Refusal. @param {string} text */
export async function resolveInvite(text) {
  const { candidates, intent } = parseInvite(text.trim());
  const game = intent === "play" ? await joinAny(candidates) : candidates[0];
  if (!game) throw new Refusal("GAME_NOT_FOUND", "No game has that code. Check it with whoever sent it.");
  return intent === "replay" ? replayUrl(game) : gameUrl(game);
}

/**
 * Only the game is taken from a link, never the host, as one server has many addresses.
 * @param {string} text @returns {{candidates: Game[], intent: "play" | "watch" | "replay"}}
 */
function parseInvite(text) {
  const code = text.replace(/[\s-]/g, "");
  if (/^[a-z0-9]+$/i.test(code))
    return { candidates: KINDS.map((kind) => normalizeCode(kind, code)), intent: "play" };
  const [, page, search] = /\/(\w+)\?([^#\s]*)/.exec(text) ?? [];
  const query = new URLSearchParams(search);
  const kind = page === "replay" ? query.get("kind") : page;
  const id = query.get("game");
  if (!kind || !KINDS.includes(kind) || !id) {
    throw new Refusal("VALIDATION_ERROR", "That is neither a game's code nor a link to a game.");
  }
  const isSpectatorLink = kind === "minesweeper" && !query.has("join");
  return {
    candidates: [normalizeCode(kind, id)],
    intent: page === "replay" ? page : isSpectatorLink ? "watch" : "play",
  };
}

/** @param {string} kind @param {string} code */
const normalizeCode = (kind, code) => ({
  kind,
  id: kind === "jackaroo" ? code.toUpperCase() : code.toLowerCase(),
});

/** A code does not say which game it is of, so each is asked. @param {Game[]} candidates */
async function joinAny(candidates) {
  if (!socket) {
    socket = new GameSocket(isRecord);
    mountShell(socket);
  } else if (socketName !== storedGuest()?.name) {
    socket.retryNow();
  }
  socketName = storedGuest()?.name;
  const attempts = candidates.map(async (game) => {
    await socket?.command(game.kind, game.id, { type: "JOIN" }).catch((refusal) => {
      // After any other refusal the game exists, and its page says whether it may be watched.
      if (refusal.code === "GAME_NOT_FOUND" || refusal.code === "VALIDATION_ERROR") throw refusal;
    });
    return game;
  });
  return Promise.any(attempts).catch(() => undefined);
}
