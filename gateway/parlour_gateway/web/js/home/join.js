/** Joining a game from its room code or invitation link. */

import { ParlourError } from "/static/client/index.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { askNameOnce } from "../table/name-prompt.js";
import { gameUrl, replayUrl } from "../table/start.js";
import { isRecord } from "../wire.js";
import { loadCatalogue } from "./catalogue.js";

/** @import { Game } from "../table/start.js" */
/** @import { Entry } from "./catalogue.js" */

/** @type {GameSocket<Record<string, unknown>> | undefined} */
let socket;

/**
 * Resolves a code or link to the URL to open, joining the game if a seat is free. Rejects with a
 * ParlourError.
 * @param {string} text
 */
export async function resolveInvite(text) {
  const { candidates, intent } = parseInvite(text.trim(), await loadCatalogue());
  const game = intent === "play" ? await joinAny(candidates) : candidates[0];
  if (!game)
    throw new ParlourError("GAME_NOT_FOUND", "No game has that code. Check it with whoever sent it.");
  return intent === "replay" ? replayUrl(game) : gameUrl(game) + (intent === "watch" ? "&watch" : "");
}

/**
 * Parses a code or link. A link's host is ignored, since one server can have many addresses.
 * @param {string} text @param {Entry[]} entries
 * @returns {{candidates: Game[], intent: "play" | "watch" | "replay"}}
 */
function parseInvite(text, entries) {
  const code = text.replace(/[\s-]/g, "");
  if (/^[a-z0-9]+$/i.test(code)) {
    // The server reads most codes in any case. A phone may have capitalised one of the others.
    const ids = [...new Set([code, code.toLowerCase()])];
    return {
      candidates: entries.flatMap(({ name }) => ids.map((id) => ({ kind: name, id }))),
      intent: "play",
    };
  }
  const [, path = "", search] = /((?:\/play)?\/\w+)\?([^#\s]*)/.exec(text) ?? [];
  const query = new URLSearchParams(search);
  const isReplay = path === "/replay";
  const entry = entries.find(({ name }) => name === (isReplay ? query.get("kind") : path.split("/").at(-1)));
  const id = query.get("game");
  if (!entry || !id) {
    throw new ParlourError("VALIDATION_ERROR", "That is neither a game's code nor a link to a game.");
  }
  const isSpectatorLink = entry.linksWatch && !query.has("join");
  return {
    candidates: [{ kind: entry.name, id }],
    intent: isReplay ? "replay" : isSpectatorLink ? "watch" : "play",
  };
}

/**
 * Tries to join every candidate, since a code does not say which kind of game it belongs to.
 * @param {Game[]} candidates
 */
async function joinAny(candidates) {
  await askNameOnce();
  if (!socket) {
    socket = new GameSocket(isRecord);
    mountShell(socket);
  }
  const attempts = candidates.map(async (game) => {
    const joined = await socket?.command(game.kind, game.id, { type: "JOIN" }).catch((refusal) => {
      // After any other refusal the game exists, and its page says whether it may be watched.
      if (refusal.code === "GAME_NOT_FOUND" || refusal.code === "VALIDATION_ERROR") throw refusal;
    });
    return joined ?? game;
  });
  return Promise.any(attempts).catch(() => undefined);
}
