/** The dialog in which a player mutes or reports the other people at a table. */

import { bidiIsolate, element, icon, setText } from "../dom.js";
import { hasAccounts } from "../kinds.js";
import { isMuted, mutedNames, toggleMute } from "../mutes.js";
import { nameSubject, report } from "../report.js";
import { openDialog } from "./confirm.js";

/** @import { Reportable } from "../report.js" */
/** @import { Snapshot } from "../wire.js" */
/** @import { ChatLog } from "./chat-log.js" */
/** @import { Occupant } from "./occupants.js" */
/** @typedef {Occupant & {reportable: Reportable[]}} Person */

/**
 * The button that opens the dialog. It is hidden while it would have nothing to offer.
 * @param {ChatLog | null} chat Null in a game with no chat, where there is nothing to mute.
 */
export function createPeopleButton(chat) {
  const root = element("button", { type: "button", class: "button quiet table-people", hidden: "" });
  const label = element("span");
  root.append(icon("flag"), label);
  let mayReport = false;
  /** @type {Snapshot<unknown> | null} */
  let latest = null;

  function render() {
    setText(label, chat ? (mayReport ? "Mute or report" : "Mute") : "Report a name");
    const hasOthers = latest?.seats.some(({ seat, bot }) => !bot && seat !== latest?.seat);
    root.hidden = chat ? !(hasOthers || chat.lines.length > 0) : !(hasOthers && mayReport);
  }
  hasAccounts().then(
    (has) => {
      mayReport = has;
      render();
    },
    () => {},
  );
  root.onclick = () =>
    latest && showPeople(label.textContent, peopleAt(latest, chat), Boolean(chat), mayReport);

  /** @param {Snapshot<unknown>} snapshot */
  function draw(snapshot) {
    latest = snapshot;
    render();
  }
  return { root, draw };
}

/**
 * The others who sit here, those who spoke and have left, and those who were muted elsewhere.
 * @param {Snapshot<unknown>} snapshot @param {ChatLog | null} chat @returns {Person[]}
 */
function peopleAt(snapshot, chat) {
  const { kind, id } = snapshot;
  /** Each with the subject that reports their name. @type {Map<Occupant, Reportable["subject"]>} */
  const present = new Map();
  for (const { seat, name, bot } of snapshot.seats) {
    if (!bot && seat !== snapshot.seat)
      present.set(chat?.occupantAt(seat) ?? { name, names: [name] }, nameSubject(snapshot, seat));
  }
  const me = snapshot.seat === null ? undefined : chat?.occupantAt(snapshot.seat);
  const lines = chat?.lines.filter(({ speaker, gone }) => speaker !== me && !gone).toReversed() ?? [];
  for (const { speaker, seat, version } of lines) {
    if (!present.has(speaker)) present.set(speaker, nameSubject({ kind, id, version }, seat));
  }
  const here = [...present].map(([person, subject]) => {
    const said = lines
      .filter(({ speaker }) => speaker === person)
      .map(({ text, version }) => ({
        label: `“${bidiIsolate(text)}”`,
        subject: { type: "chat", kind, game: id, version },
      }));
    return { ...person, reportable: [...said, { label: "Their name", subject }] };
  });
  const elsewhere = chat
    ? mutedNames().filter((name) => !here.some(({ names }) => names.includes(name)))
    : [];
  return [...here, ...elsewhere.map((name) => ({ name, names: [name], reportable: [] }))];
}

/** @param {string} title @param {Person[]} people @param {boolean} mayMute @param {boolean} mayReport */
function showPeople(title, people, mayMute, mayReport) {
  const rows = people.map((person) => {
    const { name, reportable } = person;
    const mute = element("button", { type: "button", class: "button small" });
    const drawMute = () => {
      setText(mute, isMuted(person) ? "Unmute" : "Mute");
      mute.ariaLabel = `${mute.textContent}: ${name}`;
    };
    mute.onclick = () => {
      toggleMute(person);
      drawMute();
    };
    drawMute();
    const flag = element("button", { class: "button small", "aria-label": `Report: ${name}` }, "Report");
    flag.onclick = () => closed.then(() => report(`Report ${bidiIsolate(name)}`, reportable));
    const controls = [mayMute ? mute : "", mayReport && reportable.length > 0 ? flag : ""];
    return element("li", {}, element("bdi", {}, name), ...controls);
  });
  const muting = "Muting hides a player's chat from you, in this browser. They are not told.";
  const { closed } = openDialog(
    title,
    rows.length === 0 ? "Nobody else is here." : mayMute ? muting : "Whose name should a moderator look at?",
    element("ul", { class: "people" }, ...rows),
    element("div", { class: "actions" }, element("button", { class: "button", autofocus: "" }, "Done")),
  );
}
