/** Minesweeper's rules, for "How to play". */

/** @param {Record<string, any>} options @returns {import("/static/js/table/how-to-play.js").Rules} */
export function howToPlay({ firstClick = "opening", noGuess, coop, revealOnEnd }) {
  return {
    "The goal": [
      "Open every cell that hides no mine. Opening a mine loses the round.",
      coop && "Everyone plays on the same field, and wins or loses together.",
    ],
    Playing: [
      "A number says how many of the eight cells around it hide a mine.",
      "Flag a cell to remember that it is a mine: right-click it, or hold it on a touch screen.",
      "Press a number that has all its flags to open its other neighbours. If a flag is wrong, that opens a mine.",
      firstClick === "any"
        ? "Even the first cell may be a mine."
        : "The first cell that you open is always safe.",
      noGuess ? "Logic alone can clear this field." : "Some fields need a guess.",
      "A hint shows a safe cell, or else the least risky one. A round with a hint is left off the leaderboard.",
      revealOnEnd && "The mines are shown when the round ends.",
    ],
  };
}
