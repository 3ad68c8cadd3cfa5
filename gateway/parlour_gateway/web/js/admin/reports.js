/** The console's view of what players have reported. */

import { element } from "../dom.js";
import { admin } from "./access.js";
import {
  banButton,
  closeReportButton,
  endGameButton,
  eraseButton,
  removeBoardButton,
  removeLineButton,
} from "./actions.js";
import {
  choiceFilter,
  controlRow,
  filters,
  note,
  pagedList,
  playerLink,
  textFilter,
  theirs,
  timeOf,
  viewLink,
} from "./parts.js";

/** @import { Params } from "./parts.js" */

/**
 * @typedef {{type: "board", board: number} | {type: "leader", level: string}
 *   | {type: "chat" | "name", kind: string, game: string, version: number}} Subject
 */

/**
 * @typedef {object} Report
 * @property {number} id
 * @property {"open" | "closed"} status
 * @property {string} createdAt
 * @property {Subject} subject
 * @property {string | null} playerId
 * @property {string} name
 * @property {string} text
 * @property {string} reporterId
 * @property {string} reason
 * @property {string | null} closedAt
 * @property {string | null} closedBy
 * @property {string} note
 */

const SUBJECTS = { chat: "A chat line", name: "A name", leader: "A name", board: "A board" };
const ERASED = "[erased]";

/** @param {Params} params */
export function reportsView(params) {
  const { status, player } = params;
  return [
    filters(
      "reports",
      choiceFilter("Status", "status", params, { "": "Open", closed: "Closed", all: "All" }),
      textFilter("About player id", "player", params),
    ),
    pagedList("There are no such reports.", async (cursor) => {
      const { reports, nextCursor } = await admin("GET", ["reports"], { query: { status, player, cursor } });
      return { rows: reports.map(entry), nextCursor };
    }),
  ];
}

/** @param {Report} report */
function entry(report) {
  const { id, subject, playerId, name } = report;
  const author = playerId ? [" by ", playerLink(playerId, name)] : [];
  const game = "kind" in subject ? { kind: subject.kind, id: subject.game } : null;
  const player = playerId ? { playerId, name: name || playerId } : null;
  const close = closeReportButton(id, (closed) => {
    close.remove();
    const outcome = closure(closed);
    outcome.tabIndex = -1;
    made.append(outcome);
    setTimeout(() => outcome.focus());
  });
  const made = element(
    "li",
    { "data-report": String(id) },
    element("h2", {}, `${id}. ${SUBJECTS[subject.type]}`, ...author),
    element("blockquote", { dir: "auto", tabindex: "0" }, report.text || ERASED),
    element("p", { class: "said" }, element("strong", {}, "Reason: "), theirs(report.reason || ERASED)),
    note(placeOf(subject), " · reported by ", playerLink(report.reporterId), " · ", timeOf(report.createdAt)),
    controlRow(
      subject.type === "chat" && game ? removeLineButton(game, subject.version) : "",
      subject.type === "board" ? removeBoardButton(subject.board) : "",
      game ? endGameButton(game) : "",
      ...(player ? [banButton(player), eraseButton(player)] : []),
      report.status === "open" ? close : "",
    ),
    report.status === "open" ? "" : closure(report),
  );
  return made;
}

/** @param {Report} report */
function closure({ closedBy, closedAt, note: remark }) {
  const by = closedBy && closedAt ? [" by ", playerLink(closedBy), " · ", timeOf(closedAt)] : [];
  return note(element("strong", {}, "Closed"), ...by, ...(remark ? [" · ", theirs(remark)] : []));
}

/** @param {Subject} subject */
function placeOf(subject) {
  if (subject.type === "board") return `Board ${subject.board}`;
  if (subject.type === "leader") return `The ${subject.level} leaderboard`;
  return viewLink(`${subject.kind} ${subject.game}`, "games", { kind: subject.kind, id: subject.game });
}
