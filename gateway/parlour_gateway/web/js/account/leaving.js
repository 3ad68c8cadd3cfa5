/** Signing out, and downloading or erasing one's data. */

import { ParlourError } from "/static/client/index.js";
import { api, download, RATIONED } from "../api.js";
import { whileBusy } from "../busy.js";
import { byId } from "../dom.js";
import { forgetPlayer, storedGuest, whileTokenChanges } from "../guest.js";
import { confirmAction } from "../table/confirm.js";
import { errorMessage } from "../toast.js";

/** Makes a request that ends this browser's token, and forgets the player if it succeeds. @param {string} path */
function endWith(path) {
  return whileTokenChanges(async () => {
    await api("DELETE", path, { token: storedGuest()?.token });
    forgetPlayer();
  });
}

/** The browser forgets the session whatever the server says, since someone else may use it next. */
async function signOutHere() {
  try {
    await endWith("/api/v1/sessions/current");
  } catch (cause) {
    forgetPlayer();
    if (!(cause instanceof ParlourError && cause.code === "UNAUTHORIZED"))
      return `This browser has forgotten you, but the server did not end the session: ${errorMessage(cause)}`;
  }
  return "You are signed out.";
}

async function signOutEverywhere() {
  await endWith("/api/v1/sessions");
  return "You are signed out everywhere.";
}

async function erase() {
  const account = storedGuest()?.username ? "Your account is deleted. " : "";
  const isAgreed = await confirmAction({
    title: "Delete you for good?",
    text: `${account}Your names, chat and boards' text are erased, and you lose your games and records. This cannot be undone.`,
    action: "Delete me",
  });
  if (!isAgreed) return null;
  await endWith("/api/v1/me");
  return "You are deleted. Your names and words are being erased from every game.";
}

/** @param {(news: string) => void} left Runs once this browser has no player. */
export function listenToLeaving(left) {
  const ways = { "sign-out": signOutHere, "sign-out-everywhere": signOutEverywhere, erase };
  for (const [id, leave] of Object.entries(ways)) {
    const button = byId(id, HTMLElement);
    button.onclick = () => whileBusy(button, () => leave().then((news) => news && left(news)));
  }
  const exporter = byId("export", HTMLElement);
  exporter.onclick = () => whileBusy(exporter, () => download("/api/v1/me/export", { retries: RATIONED }));
}
