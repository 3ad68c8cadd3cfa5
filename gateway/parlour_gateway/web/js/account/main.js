/** The account page. It shows the cards whose `data-for` names this browser's standing. */

import { api } from "../api.js";
import { leaveFor } from "../busy.js";
import { byId, element, setText } from "../dom.js";
import { guestEvents, lockout, saveGuest, storedGuest } from "../guest.js";
import { hasAccounts } from "../kinds.js";
import { banNotice, noticeOnNextPage } from "../session-notices.js";
import { mountHeader } from "../shell.js";
import { errorMessage, toast } from "../toast.js";
import { listenToCredentials } from "./credentials.js";
import { listenToLeaving } from "./leaving.js";

const cards = byId("cards", HTMLElement);
const recovery = byId("recovery", HTMLElement);
const code = byId("recovery-code", HTMLElement);
const trouble = byId("trouble", HTMLElement);
let isModerator = false;

function standing() {
  const [player, refusal] = [storedGuest(), lockout()];
  if (!player) return "visitor";
  const kind = player.username ? "account" : "guest";
  if (!refusal) return kind;
  return refusal.code === "BANNED" ? `banned-${kind}` : "ended";
}

/** @returns {(Node | string)[]} */
function describeStanding() {
  const { name = "", username = "" } = storedGuest() ?? {};
  const strong = (/** @type {string} */ text) => element("strong", {}, element("bdi", {}, text));
  const rename = element("a", { href: "/" }, "Change your name");
  const moderate = isModerator ? [" · ", element("a", { href: "/admin" }, "Moderation")] : [];
  switch (standing()) {
    case "visitor":
      return ["You are not signed in. Playing needs no account."];
    case "guest":
      return ["You are playing as ", strong(name), ", a guest in this browser."];
    case "account":
      return [
        "You are signed in as ",
        strong(username),
        ", and play as ",
        strong(name),
        ". ",
        rename,
        ...moderate,
      ];
    case "ended":
      return ["Your session has ended. Sign in again to get back to your games."];
    default:
      return [banNotice()];
  }
}

function draw() {
  byId("standing", HTMLElement).replaceChildren(...describeStanding());
  for (const part of cards.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(standing()));
  }
  for (const input of cards.querySelectorAll("form:not(#sign-up) [name=username]")) {
    input.setAttribute("value", storedGuest()?.username ?? "");
  }
  cards.hidden = byId("standing", HTMLElement).hidden = !recovery.hidden;
}

/** Asks the server who the stored token is, which also finds out whether it still works. */
async function refresh() {
  isModerator = false;
  setText(trouble, "");
  draw();
  const asked = storedGuest();
  if (!asked) return;
  try {
    const me = await api("GET", "/api/v1/me");
    if (storedGuest()?.token !== asked.token) return;
    isModerator = me.moderator;
    if (me.username) saveGuest({ ...asked, username: me.username });
  } catch (cause) {
    if (!lockout()) setText(trouble, errorMessage(cause));
  }
  draw();
}

/** Goes back to the page that sent the player here, if one of this site did. @param {string} news */
function goOn(news) {
  const next = new URLSearchParams(location.search).get("next");
  const url = next && URL.canParse(next, location.href) ? new URL(next, location.href) : null;
  if (url?.origin === location.origin && url.protocol === location.protocol) {
    noticeOnNextPage(news);
    leaveFor(url.href);
  } else {
    stay(news);
  }
}

/** @param {string} news */
function stay(news) {
  toast(news);
  refresh();
  byId("title", HTMLElement).focus();
}

/** @param {string} recoveryCode @param {() => void} then */
function showOnce(recoveryCode, then) {
  setText(code, recoveryCode);
  recovery.hidden = false;
  draw();
  recovery.focus();
  byId("code-saved", HTMLElement).onclick = () => {
    setText(code, "");
    recovery.hidden = true;
    then();
  };
}

// The code cannot be shown again.
addEventListener("beforeunload", (leaving) => recovery.hidden || leaving.preventDefault());

byId("copy-code", HTMLElement).onclick = async () => {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    toast("The code is copied.");
  } catch {
    // The Clipboard API is unavailable on plain-HTTP origins.
    toast("The code is selected, ready to copy.");
  }
};

async function open() {
  if (!(await hasAccounts())) {
    setText(byId("standing", HTMLElement), "This server has no accounts. Everyone plays as a guest.");
    return;
  }
  listenToCredentials((news, newCode) => (newCode ? showOnce(newCode, () => goOn(news)) : goOn(news)));
  listenToLeaving(stay);
  guestEvents.addEventListener("change", draw);
  addEventListener("storage", draw);
  await refresh();
}

mountHeader();
open().catch((cause) => setText(trouble, errorMessage(cause)));
