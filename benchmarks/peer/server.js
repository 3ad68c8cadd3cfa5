// node server.js PORT [POSTGRES_URL]
// Minesweeper on boardgame.io. With no URL, games are kept in memory.
const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");

async function main([port, postgres]) {
  const { layMines, reveal, withoutMines } = await import("./mines.mjs");
  const setup = ({ random }) => layMines(random.Number);
  const open = ({ G }, row, col) => {
    Object.assign(G, reveal(G, row, col));
  };
  const onServer = (move) => ({ move, client: false });
  const minesweeper = {
    name: "mines",
    setup,
    moves: { REVEAL: onServer(open), RESTART: onServer(setup) },
    playerView: ({ G }) => withoutMines(G),
    // Otherwise every move would also store a copy of each earlier state.
    disableUndo: true,
  };
  const server = Server({
    games: [minesweeper],
    origins: [Origins.LOCALHOST],
    db: postgres && new PostgresStore(postgres, { pool: { max: 10 }, logging: false }),
  });
  // boardgame.io hands `port` to Node's listen(), so an object there keeps it on loopback.
  await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
}

main(process.argv.slice(2));
