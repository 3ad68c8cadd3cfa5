/** A play-test's findings, in a designer's words. Nothing is claimed that chance could explain. */

import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { aside, assumed, button, line, swatch } from "./controls.js";

/**
 * @typedef {{count: number, total: number, percent: number, low: number, high: number}} Percentage
 * @typedef {Percentage & {verdict: "above" | "below" | "unclear"}} WinRate
 * @typedef {{name: string, color: string | null, positions: [number, ...number[]], wins: WinRate}} SetResult
 * @typedef {object} Playtest
 * @property {boolean} done
 * @property {number} progress
 * @property {number} played
 * @property {Record<"bankruptcy" | "round_limit" | "cut_off", Percentage>} endings
 * @property {Record<"p10" | "median" | "p90" | "median_low" | "median_high", number | null>} rounds
 * @property {[WinRate, ...WinRate[]]} seats
 * @property {SetResult[]} sets
 * @property {string[]} assumptions
 */

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];
const MAX_SETS_NAMED = 4;
const MAX_SETS_LISTED = 12;

/** @param {number} value */
const percent = (value) => `${Number(value.toFixed(value < 1 || value > 99 ? 1 : 0))}%`;
/** Rounded outwards, so that it never looks surer than it is. @param {Percentage} share */
const range = ({ low, high }) => `${Math.floor(low)}–${Math.ceil(high)}%`;
/** @param {Percentage} share */
const estimate = (share) => `${percent(share.percent)} (likely ${range(share)})`;
/** @param {(Node | string)[]} words */
const verdict = (...words) => element("p", {}, element("strong", {}, ...words));
/** @param {string} words */
const sentence = (words) => element("p", {}, words);

/** @param {Playtest} result */
function gameLength({ rounds, endings: { bankruptcy, round_limit, cut_off } }) {
  const { p10, median, p90, median_low, median_high } = rounds;
  const likely = median_low && median_high ? `likely ${median_low}–${median_high}` : "a rough figure";
  const unfinished = bankruptcy.count ? "Half of the games or more did not finish." : "No game finished.";
  const notes = [
    p10 && p90 && `Eight games in ten last from ${p10} to ${pluralize(p90, "round")}.`,
    round_limit.count &&
      `${estimate(round_limit)} of games reached the round limit, where the richest player wins.`,
    round_limit.percent >= 50 && "Higher rents, a lower salary or less starting cash would end games sooner.",
    cut_off.count &&
      `${pluralize(cut_off.count, "game")} took too many moves to play out, and had no winner. A lower round limit may avoid that.`,
  ];
  return [
    verdict(median ? `A typical game lasts ${pluralize(median, "round")} (${likely}).` : unfinished),
    ...notes.flatMap((note) => (note ? [sentence(note)] : [])),
  ];
}

/** The range as a bar from 0 to 100%, with a tick at an even share. @param {WinRate} wins @param {number} even */
function rangeBar(wins, even) {
  const bar = element("span", { class: `range ${wins.verdict}`, "aria-hidden": "true" });
  for (const [name, value] of Object.entries({ low: wins.low, high: wins.high, even }))
    bar.style.setProperty(`--${name}`, `${value}%`);
  return bar;
}

/** @param {string} label @param {string} subject @param {[Node | string, WinRate][]} rows @param {number} even */
function winTable(label, subject, rows, even) {
  const lines = rows.map(([name, wins]) => {
    const likely = element("span", {}, range(wins), rangeBar(wins, even));
    return line("td", [name, String(wins.total), percent(wins.percent), likely]);
  });
  const headings = line("th", [subject, "Games", "Won", "Likely"]);
  return element("table", { "aria-label": label }, headings, ...lines);
}

/** @param {Playtest["seats"]} seats @param {number} even */
function goingFirst(seats, even) {
  const [first] = seats;
  if (!first.total) return [verdict("No game had a single winner, so there is nothing to compare.")];
  const verdicts = {
    above: "Going first is an advantage.",
    below: "Going first is a disadvantage.",
    unclear: "These games show no clear advantage in going first.",
  };
  const caveat = first.verdict === "unclear" ? " More games would narrow the range." : "";
  // A bar is coloured only where the words give a verdict.
  /** @type {[string, WinRate][]} */
  const rows = seats.map((wins, seat) => [
    ORDINALS[seat] ?? "",
    seat ? { ...wins, verdict: "unclear" } : wins,
  ]);
  return [
    verdict(verdicts[first.verdict]),
    sentence(`The first player won ${estimate(first)}. An even share is ${percent(even)}.${caveat}`),
    winTable("Wins by order of play", "Player", rows, even),
  ];
}

/** @param {string} label @param {SetResult[]} sets */
function named(label, sets) {
  if (!sets.length) return [];
  const names = sets.slice(0, MAX_SETS_NAMED).flatMap(({ name }) => [", ", element("bdi", {}, name)]);
  const rest = sets.length > MAX_SETS_NAMED ? ` and ${sets.length - MAX_SETS_NAMED} more` : "";
  return [verdict(label, ...names.slice(1), `${rest}.`)];
}

/** @param {SetResult[]} sets @param {number} even @param {(position: number) => void} goTo */
function winningSets(sets, even, goTo) {
  const seen = sets.filter(({ wins }) => wins.total);
  if (!sets.length) return [verdict("This board has nothing to buy.")];
  if (!seen.length) return [verdict("No set was completed in a game with a single winner.")];
  /** @param {string} which */
  const judged = (which) => seen.filter(({ wins }) => wins.verdict === which);
  const verdicts = [
    ...named("Win more than their share: ", judged("above")),
    ...named("Win less than their share: ", judged("below").reverse()),
  ];
  /** @type {[Node, WinRate][]} */
  const rows = seen.map(({ name, color, positions, wins }) => {
    const label = element("span", {}, swatch(color ?? undefined), element("bdi", {}, name));
    return [button(label, () => goTo(positions[0]), { class: "link" }), wins];
  });
  const rest = rows.splice(MAX_SETS_LISTED);
  const more = element("summary", {}, pluralize(rest.length, "more set"));
  const unseen = sets.filter(({ wins }) => !wins.total);
  return [
    ...(verdicts.length ? verdicts : [verdict("No set clearly wins more or less than its share.")]),
    sentence("How often the first player to complete a set, before anyone was bankrupt, went on to win."),
    winTable("Wins by set", "Set", rows, even),
    ...(rest.length ? [element("details", {}, more, winTable("Wins by other sets", "Set", rest, even))] : []),
    ...named("Never completed by then: ", unseen),
  ];
}

/** @param {Playtest} result @param {(position: number) => void} goTo */
export function findings(result, goTo) {
  const even = 100 / result.seats.length;
  return [
    element("h3", {}, "Game length"),
    ...gameLength(result),
    element("h3", {}, "Going first"),
    ...goingFirst(result.seats, even),
    element("h3", {}, "Which sets win"),
    ...winningSets(result.sets, even, goTo),
    aside("A “likely” range holds the true figure 19 times in 20. The tick on each bar is an even share."),
    assumed(result.assumptions),
  ];
}
