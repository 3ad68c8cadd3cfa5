// node server.js PORT [POSTGRES_URL]
// Ten mines on ten by ten cells, served by boardgame.io. With no URL, games are kept in memory.
const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");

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

function layMines({ random }) {
  const mines = random.Shuffle(everyCell).slice(-MINE_COUNT);
  return { status: "PLAYING", mines, marks: "".padEnd(everyCell.length, "#") };
}

// The state is an Immer draft, which is slow to touch. So it is read once and written once.
function open({ G }, row, col) {
  const mined = new Set(G.mines);
  const marks = G.marks.split("");
  const clicked = row * WIDTH + col;
  if (mined.has(clicked)) {
    marks[clicked] = "*";
    G.status = "LOST";
  } else {
    const reached = new Set([clicked]);
    for (const index of reached) {
      const around = neighbours[index].reduce((sum, each) => sum + mined.has(each), 0);
      marks[index] = `${around}`;
      if (around > 0) continue;
      for (const each of neighbours[index]) if (marks[each] === "#") reached.add(each);
    }
    if (marks.every((mark, index) => mark !== "#" || mined.has(index))) G.status = "WON";
  }
  G.marks = marks.join("");
}

function withoutMines({ G: { status, marks } }) {
  const cells = Array.from({ length: WIDTH }, (_, row) => marks.slice(row * WIDTH, (row + 1) * WIDTH));
  return { status, cells };
}

const onServer = (move) => ({ move, client: false });
const minesweeper = {
  name: "mines",
  setup: layMines,
  moves: { REVEAL: onServer(open), RESTART: onServer(layMines) },
  playerView: withoutMines,
  // Otherwise every move would also store a copy of each earlier state.
  disableUndo: true,
};

const [, , port, postgres] = process.argv;
const server = Server({
  games: [minesweeper],
  origins: [Origins.LOCALHOST],
  db: postgres && new PostgresStore(postgres, { pool: { max: 10 }, logging: false }),
});
// boardgame.io hands `port` to Node's listen(), so an object there keeps it on loopback.
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
