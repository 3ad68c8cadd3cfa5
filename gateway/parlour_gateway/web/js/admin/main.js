/** The moderators' console: it admits a moderator or the admin, and shows the view that the address names. */

import { ParlourError } from "/static/client/index.js";
import { api } from "../api.js";
import { onSubmit } from "../busy.js";
import { byId, element, setText } from "../dom.js";
import { storedGuest } from "../guest.js";
import { hasAccounts } from "../kinds.js";
import { mountHeader } from "../shell.js";
import { errorMessage } from "../toast.js";
import { admin, hasAdminToken, setAdminToken } from "./access.js";
import { auditView } from "./audit.js";
import { gamesView } from "./games.js";
import { addressOf } from "./parts.js";
import { playersView } from "./players.js";
import { reportsView } from "./reports.js";

const VIEWS = [
  { name: "reports", title: "Reports", draw: reportsView },
  { name: "players", title: "Players", draw: playersView },
  { name: "games", title: "Games", draw: gamesView },
  { name: "audit", title: "Audit log", draw: auditView },
];

const gate = byId("gate", HTMLFormElement);
const standing = byId("standing", HTMLElement);
const container = byId("view", HTMLElement);
const tabs = byId("views", HTMLElement);
const forget = byId("forget", HTMLButtonElement);

async function drawView() {
  const params = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const chosen = Math.max(
    0,
    VIEWS.findIndex(({ name }) => name === params.view),
  );
  for (const [index, tab] of [...tabs.children].entries()) tab.ariaCurrent = index === chosen ? "page" : null;
  const hadFocus = container.contains(document.activeElement);
  container.replaceChildren(...((await VIEWS[chosen]?.draw(params)) ?? []));
  if (hadFocus) container.focus({ preventScroll: true });
}

/** @param {string} who */
function open(who) {
  setText(standing, `You are working as ${who}. All that you do here is recorded.`);
  gate.hidden = true;
  forget.hidden = !hasAdminToken();
  tabs.append(
    ...VIEWS.map(({ name, title }) => element("a", { class: "button", href: addressOf(name) }, title)),
  );
  tabs.hidden = false;
  addEventListener("hashchange", drawView);
  return drawView();
}

async function admit() {
  if (!(await hasAccounts()))
    return setText(standing, "This server does not run the players service, which moderation needs.");
  if (hasAdminToken()) return open("the admin");
  gate.hidden = Boolean(storedGuest()?.username);
  const me = gate.hidden
    ? await api("GET", "/api/v1/me").finally(() => gate.removeAttribute("hidden"))
    : null;
  if (me?.moderator) return open("a moderator");
  return setText(standing, me ? "Your account is not a moderator's." : "This page is for moderators.");
}

onSubmit(gate, byId("gate-problem", HTMLElement), async () => {
  const token = byId("token", HTMLInputElement).value.trim();
  await admin("GET", ["reports"], { token, query: { limit: 1 } }).catch((cause) => {
    const isWrong = cause instanceof ParlourError && ["UNAUTHORIZED", "FORBIDDEN"].includes(cause.code);
    throw isWrong ? new Error("That is not this server's admin token.") : cause;
  });
  setAdminToken(token);
  gate.reset();
  await open("the admin");
});

forget.onclick = () => {
  setAdminToken();
  location.reload();
};

mountHeader();
admit().catch((cause) => setText(standing, errorMessage(cause)));
