/** What every page does when its player changes in another tab, is signed out, or is banned. */

import { formatMoment } from "./clock.js";
import { element } from "./dom.js";
import { forgetPlayer, guestEvents, lockout, storedGuest } from "./guest.js";
import { inTabStorage } from "./storage.js";
import { openDialog } from "./table/confirm.js";
import { toast } from "./toast.js";

const NOTICE = "parlour.notice";

/** Keeps a sentence for this tab's next page to show. @param {string} text */
export function noticeOnNextPage(text) {
  inTabStorage((storage) => storage.setItem(NOTICE, text));
}

/** Reloads the page when another tab changes the player, since all that it shows was for the one before. */
export function followPlayer() {
  const kept = inTabStorage((storage) => storage.getItem(NOTICE));
  inTabStorage((storage) => storage.removeItem(NOTICE));
  if (kept) toast(kept);

  let known = storedGuest();
  let wasLockedOut = false;
  function compare() {
    const [before, now] = [known, storedGuest()];
    known = now;
    const isAnother = before ? before.playerId !== now?.playerId : Boolean(now?.username);
    if (isAnother) {
      const left = before?.username ? "You were signed out" : "Your guest was left behind";
      noticeOnNextPage(`${now?.username ? "You signed in" : left} in another tab.`);
    }
    if (isAnother || (wasLockedOut && !lockout())) location.reload();
  }
  addEventListener("storage", compare);
  addEventListener("pageshow", ({ persisted }) => persisted && compare());
  guestEvents.addEventListener("change", () => {
    known = storedGuest();
    wasLockedOut &&= Boolean(lockout());
  });
  guestEvents.addEventListener("lockout", () => {
    wasLockedOut = true;
  });
  guestEvents.addEventListener("dropped", () => {
    const text = "The server no longer accepts the guest that you were, so you go on as a new one.";
    const dismiss = toast(text, { label: "OK", run: () => dismiss() });
  });
}

/** What the server said of the player's ban, with its end in local time. */
export const banNotice = () =>
  lockout()?.message.replace(/(?<=^You are banned until )[\dT:.-]+Z/, formatMoment) ?? "";

/** Covers the page with the reason once its player is locked out. Nothing behind that would work. */
export function showLockouts() {
  guestEvents.addEventListener("lockout", showLockout, { once: true });
}

async function showLockout() {
  const refusal = lockout();
  if (!refusal) return;
  const isBan = refusal.code === "BANNED";
  const href = `/account?${new URLSearchParams({ next: location.pathname + location.search })}`;
  const choices = element(
    "div",
    { class: "actions" },
    element("button", { class: "button", value: "go on" }, isBan ? "Check again" : "Go on as a guest"),
    element("a", { class: "button primary", href, autofocus: "" }, isBan ? "Your account" : "Sign in"),
  );
  const { closed } = isBan
    ? openDialog("You cannot play here", banNotice(), choices)
    : openDialog(
        "You are signed out",
        "This session has ended. Sign in again to get back to your games.",
        choices,
      );
  if (!(await closed)) {
    showLockout();
    return;
  }
  if (!isBan) forgetPlayer();
  location.reload();
}
