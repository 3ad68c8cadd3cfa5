/** The form for choosing a name. Renaming keeps the player's id, and so their games. */

import { ParlourError } from "/static/client/index.js";
import { api } from "../api.js";
import { byId, setText } from "../dom.js";
import { guestEvents, saveGuest, storedGuest } from "../guest.js";
import { whenAccounts } from "../kinds.js";

const input = byId("name", HTMLInputElement);
const problem = byId("name-problem", HTMLElement);

let saving = Promise.resolve(true);

/**
 * Saves the typed name, even if its form has not been submitted. Resolves to false if the name is refused,
 * and the form shows why.
 */
export function saveName() {
  const name = input.value.trim();
  // Saves are queued, so that Enter followed by a quick click renames only once.
  saving = saving.then(async () => {
    setText(problem, "");
    try {
      if (name && name !== storedGuest()?.name) {
        saveGuest(await api("PATCH", "/api/v1/guests/me", { body: { name } }));
      }
      input.value = "";
      return true;
    } catch (error) {
      if (!(error instanceof ParlourError)) throw error;
      setText(problem, error.message);
      input.focus();
      return false;
    }
  });
  return saving;
}

export const hasUnsavedName = () => input.value.trim() !== "";

function draw() {
  setText(byId("playing-as", HTMLElement), storedGuest()?.name ?? "a guest");
}

export function listenToName() {
  byId("name-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    saveName();
  };
  guestEvents.addEventListener("change", draw);
  addEventListener("storage", draw);
  addEventListener("pageshow", draw);
  whenAccounts(() => byId("account-link", HTMLElement).removeAttribute("hidden"));
  draw();
}
