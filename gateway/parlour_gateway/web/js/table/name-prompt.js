/** The dialog that asks a newcomer for a name before they are seated. */

import { api } from "../api.js";
import { onSubmit } from "../busy.js";
import { element } from "../dom.js";
import { saveGuest, storedGuest } from "../guest.js";
import { loadStored, saveStored } from "../storage.js";
import { openDialog } from "./confirm.js";

// The form of the name that the gateway gives a guest who has chosen none.
const GIVEN_NAME = /^Guest [0-9A-F]{4}$/;

/** Resolves once the visitor has a name or has skipped the question. Whoever skips is not asked again. */
export async function askNameOnce() {
  const guest = storedGuest();
  if ((guest && !GIVEN_NAME.test(guest.name)) || loadStored("nameSkipped")) return;

  const input = element("input", { autocomplete: "nickname", dir: "auto", required: "" });
  const problem = element("p", { class: "problem", role: "alert" });
  const skip = element("button", { type: "button", class: "button" }, "Skip");
  const save = element("button", { class: "button primary" }, "Use this name");
  const { dialog, form, closed } = openDialog(
    "What should we call you?",
    "The other players will see this name. You can change it on the home page.",
    element("label", {}, "Your name", input),
    problem,
    element("div", { class: "actions" }, skip, save),
  );
  skip.onclick = () => dialog.close();
  onSubmit(form, problem, async () => {
    input.focus();
    saveGuest(await api("PATCH", "/api/v1/guests/me", { body: { name: input.value.trim() } }));
    dialog.close("named");
  });
  if ((await closed) !== "named") saveStored("nameSkipped", true);
}
