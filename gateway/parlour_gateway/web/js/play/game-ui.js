/** The game UI of any kind: its own `draw.js` or else the plain view, and controls for its commands. */

import { element, setText } from "../dom.js";
import { addStyles, importOptional } from "../kinds.js";
import { TABLE_COMMANDS } from "../schema.js";
import { panel, turnLayout } from "../table/components.js";
import { hasStandIn } from "../table/seats.js";
import { errorMessage } from "../toast.js";
import { createCommandForm } from "./command-form.js";
import { createLegalButtons } from "./legal-buttons.js";
import { plainView } from "./plain-view.js";

/** @import { Kind } from "../kinds.js" */
/** @import { GameUi, Send } from "../table/components.js" */
/** @import { Command, Snapshot } from "../wire.js" */

/**
 * @param {Kind} kind @param {HTMLElement} container @param {Send | null} send Null in a replay.
 * @returns {Promise<GameUi<unknown>>}
 */
export async function createDefaultUi(kind, container, send) {
  const [drawing] = await Promise.all([importOptional(kind, "draw.js"), addStyles(kind, "draw.css")]);
  const notice = element("p", { class: "problem", id: "drawing-problem", role: "status" });
  const view = element("div", { id: "view", tabindex: "0", role: "group", "aria-label": "The game" });
  const refusal = element("p", { class: "problem", id: "refusal", role: "alert" });
  const prompt = element("h2", { "aria-live": "polite" });
  const legal = createLegalButtons(trySend);
  const form = createCommandForm(kind.commands, trySend, refusal);
  const controls = panel("play-controls", "Moves", prompt, legal.root, form);
  const board = panel("play-board", kind.title, notice, view);
  container.append(turnLayout("play", board, [refusal, controls]));
  let version = -1;
  let isPlain = true;

  new MutationObserver(() => refusal.textContent && refusal.scrollIntoView({ block: "nearest" })).observe(
    refusal,
    { childList: true },
  );

  /** Shows any refusal, and resolves to whether the command was accepted. @param {Command} command */
  async function trySend(command) {
    if (!send) return false;
    setText(refusal, "");
    try {
      await send(command);
      return true;
    } catch (cause) {
      setText(refusal, errorMessage(cause));
      return false;
    }
  }

  /** The game's own drawing, or null if it has none that works. @param {Snapshot<unknown>} snapshot */
  function ownDrawing(snapshot) {
    if (!kind.files.includes("draw.js")) return null;
    try {
      if ("failure" in drawing) throw drawing.failure;
      // It gets a copy, so that sorting a hand in place cannot disturb the rest of the page.
      const node = drawing.draw(structuredClone(snapshot), trySend);
      if (!(node instanceof Node)) throw new TypeError("draw() must return a DOM Node");
      setText(notice, "");
      return node;
    } catch (cause) {
      console.warn("draw.js failed:", cause);
      setText(notice, `This game's drawing failed, so here is the plain view. ${cause}`);
      return null;
    }
  }

  return {
    draw(snapshot) {
      // A player's own move arrives twice, as its result and as an update.
      if (snapshot.version === version) return;
      version = snapshot.version;
      const drawn = ownDrawing(send ? snapshot : { ...snapshot, legal: [] });
      isPlain = drawn === null;
      view.classList.toggle("plain", isPlain);
      view.toggleAttribute("data-pressable", !isPlain);
      if (isPlain || drawn !== view.firstChild) view.replaceChildren(drawn ?? plainView(snapshot.view));

      const moves = send ? snapshot.legal.filter(({ type }) => !TABLE_COMMANDS.has(type)) : [];
      const hasOwnControls = !isPlain && drawing.ownControls === true;
      const mayMove = moves.length > 0 || (snapshot.seat !== null && snapshot.status === "playing");
      controls.hidden = !send || hasOwnControls || !mayMove;
      const ask = hasStandIn(snapshot) ? "Move to take over from the bot" : "Your move";
      setText(prompt, moves.length > 0 ? ask : "No move is listed for you just now");
      legal.draw(hasOwnControls ? [] : moves);
    },
    // The plain view shows seats as the rules number them.
    seatMark: (seat) => (isPlain ? element("span", {}, String(seat)) : null),
  };
}
