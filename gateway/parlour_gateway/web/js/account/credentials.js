/** The forms that take a password: signing in, signing up, changing it, and recovering an account. */

import { api, RATIONED } from "../api.js";
import { onSubmit } from "../busy.js";
import { bidiIsolate, byId } from "../dom.js";
import { saveGuest, storedGuest, whileTokenChanges } from "../guest.js";
import { loadKinds } from "../kinds.js";
import { confirmAction } from "../table/confirm.js";

/** @import { ListedGame } from "../home/listings.js" */

/** @typedef {(news: string, recoveryCode?: string) => void} SignedIn */

const FORMS = {
  "sign-in": { path: "/api/v1/sessions", news: "You are signed in." },
  "sign-up": { path: "/api/v1/accounts", news: "Your account is ready." },
  recover: { path: "/api/v1/accounts/password", news: "Your new password is set." },
  "change-password": { path: "/api/v1/accounts/password", news: "Your password is changed." },
};

/** @param {SignedIn} signedIn Runs once a form has given this browser a new session. */
export function listenToCredentials(signedIn) {
  for (const [id, { path, news }] of Object.entries(FORMS)) {
    const form = byId(id, HTMLFormElement);
    onSubmit(form, form.querySelector(".problem") ?? form, async () => {
      const body = Object.fromEntries(new FormData(form));
      const guest = storedGuest()?.username ? null : storedGuest();
      // Only signing up sends the guest's token, which makes the account that guest's.
      const token = id === "sign-up" ? guest?.token : undefined;
      if (guest && !token && !(await mayLeaveBehind(guest.name))) return;
      const recoveryCode = await whileTokenChanges(async () => {
        const session = await api("POST", path, { body, token: token ?? null, retries: RATIONED });
        saveGuest({ ...session, username: String(body.username).trim() });
        return session.recoveryCode;
      });
      signedIn(news, recoveryCode);
      // A password manager takes a form that is cleared, or hidden, to have succeeded.
      form.reset();
    });
  }

  const [forgot, recover] = [byId("forgot", HTMLElement), byId("recover", HTMLElement)];
  forgot.onclick = () => {
    forgot.ariaExpanded = String(!recover.toggleAttribute("hidden"));
    recover.querySelector("input")?.focus();
  };
}

/** Asks, unless the guest is known to have no games. @param {string} name */
async function mayLeaveBehind(name) {
  if (!(await hasGames().catch(() => true))) return true;
  return confirmAction({
    title: "Leave your guest behind?",
    text:
      `You have played here as ${bidiIsolate(name)}. If you sign in, that guest's games, boards and records ` +
      "are out of your reach for good. To keep them, create an account instead.",
    action: "Sign in anyway",
  });
}

async function hasGames() {
  const listings = (await loadKinds()).map(async ({ name }) => {
    /** @type {{games: ListedGame[], nextCursor: string | null}} */
    const { games, nextCursor } = await api("GET", `/api/v1/games/${name}`, { query: { mine: true } });
    return nextCursor !== null || games.some(({ untouched }) => !untouched);
  });
  return (await Promise.all(listings)).includes(true);
}
