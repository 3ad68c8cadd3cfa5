// The rules that every peer plays: ten mines on ten by ten cells, and the first click may hit one.
const WIDTH = 10;
const MINE_COUNT = 10;
const everyCell = Array.from({ length: WIDTH * WIDTH }, (_, index) => index);

const neighbours = everyCell.map((index) => {
  const found = [];
  const [row, col] = [Math.trunc(index / WIDTH), index % WIDTH];
  for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, WIDTH - 1); r++) {
    for (let c = Math.max(col - 1, 0); c <= Math.min(col + 1, WIDTH - 1); c++) {
      if (r !== row || c !== col) found.push(r * WIDTH + c);
    }
  }
  return found;
});

export function layMines(random = Math.random) {
  const mined = new Set();
  while (mined.size < MINE_COUNT) mined.add(Math.trunc(random() * everyCell.length));
  return { status: "PLAYING", mines: [...mined], marks: "".padEnd(everyCell.length, "#") };
}

// Gives the fields that change. It reads the state once, since boardgame.io's is a slow Immer draft.
export function reveal(state, row, col) {
  const mined = new Set(state.mines);
  const marks = state.marks.split("");
  const clicked = row * WIDTH + col;
  if (mined.has(clicked)) {
    marks[clicked] = "*";
    return { status: "LOST", marks: marks.join("") };
  }
  const reached = new Set([clicked]);
  for (const index of reached) {
    const around = neighbours[index].reduce((sum, each) => sum + mined.has(each), 0);
    marks[index] = `${around}`;
    if (around > 0) continue;
    for (const each of neighbours[index]) if (marks[each] === "#") reached.add(each);
  }
  const isWon = marks.every((mark, index) => mark !== "#" || mined.has(index));
  return { status: isWon ? "WON" : "PLAYING", marks: marks.join("") };
}

export function afterMove(state, { type, row, col }) {
  return type === "RESTART" ? layMines() : { ...state, ...reveal(state, row, col) };
}

export function withoutMines({ status, marks }) {
  const cells = Array.from({ length: WIDTH }, (_, row) => marks.slice(row * WIDTH, (row + 1) * WIDTH));
  return { status, cells };
}
