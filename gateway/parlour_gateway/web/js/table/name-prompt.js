/** The dialog that asks a newcomer for a name before they are seated. */

import { api } from "../api.js";
import { element } from "../dom.js";
import { saveGuest, storedGuest } from "../guest.js";
import { loadStored, saveStored } from "../storage.js";
import { askInDialog } from "./confirm.js";

// The form of the name that the gateway gives a guest who has chosen none.
const GIVEN_NAME = /^Guest [0-9A-F]{4}$/;

/** Resolves once the visitor has a name or has skipped the question. Whoever skips is not asked again. */
export async function askNameOnce() {
  const guest = storedGuest();
  if ((guest && !GIVEN_NAME.test(guest.name)) || loadStored("nameSkipped")) return;

  const input = element("input", { autocomplete: "nickname", dir: "auto", required: "" });
  const isNamed = await askInDialog({
    title: "What should we call you?",
    text: "The other players will see this name. You can change it on the home page.",
    fields: [element("label", {}, "Your name", input)],
    cancel: "Skip",
    action: "Use this name",
    async run() {
      input.focus();
      saveGuest(await api("PATCH", "/api/v1/guests/me", { body: { name: input.value.trim() } }));
    },
  });
  if (!isNamed) saveStored("nameSkipped", true);
}
