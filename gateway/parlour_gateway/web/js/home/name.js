/** The form for choosing a name, and going back to an earlier one. */

import { byId, element, setText } from "../dom.js";
import { guestNews, storedGuest } from "../guest.js";
import { Refusal } from "../wire.js";
import { become, earlierGuests, takeName } from "./guests.js";

const input = byId("name", HTMLInputElement);
const problem = byId("name-problem", HTMLElement);
const earlier = byId("earlier", HTMLElement);

let saving = Promise.resolve(true);

/** Takes the name as typed, saved or not. False if it was refused, which the form then explains. */
export function settleName() {
  const name = input.value.trim();
  // In turn, so that Enter and then a quick click make one guest.
  saving = saving.then(async () => {
    setText(problem, "");
    try {
      if (name) await takeName(name);
      input.value = "";
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(problem, error.message);
      input.focus();
      return false;
    }
  });
  return saving;
}

function draw() {
  setText(byId("playing-as", HTMLElement), storedGuest()?.name ?? "a guest");
  const buttons = earlierGuests().map((guest) => {
    const button = element("button", { type: "button", class: "button" }, element("bdi", {}, guest.name));
    button.onclick = () => {
      become(guest);
      input.focus();
    };
    return button;
  });
  earlier.hidden = buttons.length === 0;
  byId("earlier-names", HTMLElement).replaceChildren(...buttons);
}

export function listenToName() {
  byId("name-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    settleName();
  };
  guestNews.addEventListener("change", draw);
  addEventListener("storage", draw);
  addEventListener("pageshow", draw);
  draw();
}
