/** The property-trading game's rules, for "How to play". */

import { money } from "./js/layout.js";

/** @param {Record<string, any>} options @returns {import("/static/js/table/how-to-play.js").Rules} */
export function howToPlay(options) {
  const {
    startingCash = 0,
    maxRounds,
    auctions,
    mortgages,
    evenBuilding,
    doubleRent,
    limitedHouses,
  } = options;
  return {
    "The goal": [
      `Everyone starts with ${money(startingCash)}. The last player who is not bankrupt wins.`,
      maxRounds > 0 &&
        `After round ${maxRounds.toLocaleString("en")} the game ends, and the greatest fortune wins.`,
    ],
    "A turn": [
      "Roll two dice and move. A double rolls again, but a third in a row sends you to jail.",
      "You collect a salary each time you pass the start.",
      auctions
        ? "You may buy a property that nobody owns. If you decline, it is auctioned, and you can bid too."
        : "You may buy a property that nobody owns. If you decline, the bank keeps it.",
      "On someone else's property you pay rent at once. Choose any square to see its prices.",
      options.vacationCash && "Taxes and fines go into a pot, which whoever lands on a vacation wins.",
    ],
    Building: [
      "Own every street of one colour, and you can build on them before you roll or end your turn. Choose a street to do it.",
      "Houses raise the rent, and the fifth is a hotel. They sell for half their cost.",
      doubleRent && "A bare street in a whole set earns double rent.",
      evenBuilding && "Build and sell evenly: a set's streets stay within one house of each other.",
      limitedHouses && "The bank can run out of houses and hotels.",
    ],
    "Short of cash": [
      mortgages &&
        "Mortgage a property to raise cash. It earns no rent until you pay the mortgage back, with 10% more.",
      "You can offer a trade of cash, property and jail cards at any time.",
      `If you cannot pay, play waits while you ${mortgages ? "sell, mortgage" : "sell buildings"} or trade. If nothing would do, you declare bankruptcy.`,
    ],
    Jail: [
      "Pay the fine, use a jail card, or roll a double. After a third miss you pay and move.",
      options.noRentInJail ? "You collect no rent while in jail." : "You still collect rent while in jail.",
    ],
  };
}
