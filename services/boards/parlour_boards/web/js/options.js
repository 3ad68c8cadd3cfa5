/** A table's options in words, for its lobby. */

import { bidiIsolate } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { heading } from "/static/js/words.js";
import { money } from "./layout.js";

/** The house rules, each with its unusual value and the words for that. @type {[string, boolean, string][]} */
const HOUSE_RULES = [
  ["auctions", false, "No auctions"],
  ["mortgages", false, "No mortgages"],
  ["evenBuilding", false, "Uneven building"],
  ["doubleRent", false, "No double rent"],
  ["limitedHouses", false, "Unlimited houses"],
  ["vacationCash", true, "Vacation cash"],
  ["noRentInJail", true, "No rent in jail"],
  ["allowGaps", true, "Gaps allowed"],
];

/** @param {Record<string, any>} options */
export function describeOptions(options) {
  const { name, boardId, template, maxPlayers, startingCash, maxRounds } = options;
  return [
    ...(name ? [bidiIsolate(name)] : []),
    boardId ? `Custom board ${boardId}` : `${heading(template ?? "classic")} board`,
    `Up to ${maxPlayers} players`,
    `${money(startingCash)} each`,
    maxRounds ? `At most ${pluralize(maxRounds, "round")}` : "No round limit",
    ...HOUSE_RULES.filter(([rule, unusual]) => options[rule] === unusual).map(([, , words]) => words),
  ];
}
