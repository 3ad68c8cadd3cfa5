/** The buttons with which a moderator acts. What cannot be undone asks first. */

import { serverNow } from "../clock.js";
import { bidiIsolate, element } from "../dom.js";
import { MAX_REASON_LENGTH } from "../report.js";
import { actionButton } from "../table/components.js";
import { askInDialog, confirmAction } from "../table/confirm.js";
import { admin } from "./access.js";

/** @typedef {{playerId: string, name: string}} Player */
/** @typedef {{kind: string, id: string}} Game */

const DAY_MS = 86_400_000;
const BAN_DAYS = { "1 day": 1, "1 week": 7, "30 days": 30, "Until it is lifted": 0 };

/**
 * A button that gives way to a note once its action is done.
 * @param {string} label @param {string} done @param {() => Promise<boolean>} act Resolves to false if cancelled.
 */
function onceButton(label, done, act) {
  const button = actionButton(label, async () => {
    if (!(await act())) return;
    const outcome = element("strong", { class: "outcome", tabindex: "-1" }, done);
    button.replaceWith(outcome);
    outcome.focus();
  });
  return button;
}

/**
 * @param {{action: string, title: string, text: string, done: string}} words
 * @param {string} method @param {(string | number)[]} path
 */
function finalButton({ action, title, text, done }, method, path) {
  return onceButton(action, done, async () => {
    const isAgreed = await confirmAction({ title, text: `${text} This cannot be undone.`, action });
    if (isAgreed) await admin(method, path);
    return isAgreed;
  });
}

/** @param {Game} game @param {number} version */
export function removeLineButton({ kind, id }, version) {
  const text = "No player or spectator will see it again, in replays either.";
  const words = { action: "Remove the line", title: "Remove this line?", text, done: "Line removed" };
  return finalButton(words, "DELETE", ["games", kind, id, "chat", version]);
}

/** @param {Game} game */
export function endGameButton({ kind, id }) {
  const text = "It ends at once for all its players, with no winner.";
  const words = { action: "End the game", title: "End this game?", text, done: "Game ended" };
  return finalButton(words, "POST", ["games", kind, id, "end"]);
}

/** @param {number} board */
export function removeBoardButton(board) {
  const text = "Nobody will be able to open it, at any version.";
  const words = {
    action: "Take the board down",
    title: "Take this board down?",
    text,
    done: "Board taken down",
  };
  return finalButton(words, "DELETE", ["boards", board]);
}

/** @param {Player} player */
export function eraseButton({ playerId, name }) {
  const text =
    "Their account is deleted, and their names, chat and boards' text are overwritten in every game.";
  const words = { action: "Erase", title: `Erase ${bidiIsolate(name)}?`, text, done: "Erasure begun" };
  return finalButton(words, "DELETE", ["players", playerId]);
}

/** @param {Player} player @param {(banned: any) => void} [then] Gets the player as they are now. */
export function banButton({ playerId, name }, then) {
  return onceButton("Ban", "Banned", () => {
    const reason = element("input", { required: "", maxlength: MAX_REASON_LENGTH, dir: "auto" });
    const options = Object.entries(BAN_DAYS).map(([label, days]) => new Option(label, String(days)));
    const length = element("select", {}, ...options);
    return askInDialog({
      title: `Ban ${bidiIsolate(name)}?`,
      text: "They cannot play, and their scores leave the leaderboards. They are shown the reason.",
      fields: [element("label", {}, "Reason", reason), element("label", {}, "For how long", length)],
      action: "Ban",
      async run() {
        const days = Number(length.value);
        const until = days ? new Date(serverNow() + days * DAY_MS).toISOString() : null;
        const body = { reason: reason.value.trim(), until };
        const banned = await admin("PUT", ["players", playerId, "ban"], { body });
        then?.(banned);
      },
    });
  });
}

/** @param {number} report @param {(closed: any) => void} then Gets the report as it is now. */
export function closeReportButton(report, then) {
  const ask = () => {
    const remark = element("input", { maxlength: MAX_REASON_LENGTH, dir: "auto" });
    return askInDialog({
      title: `Close report ${report}?`,
      text: "It leaves the open reports, and cannot be opened again.",
      fields: [element("label", {}, "Note for other moderators (optional)", remark)],
      action: "Close the report",
      run: async () =>
        then(await admin("POST", ["reports", report, "close"], { body: { note: remark.value.trim() } })),
    });
  };
  return actionButton("Close the report", ask, "primary");
}
