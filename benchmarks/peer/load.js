// node load.js parlour|boardgame.io|workerd|colyseus PORT CLIENTS SECONDS
// Each client opens random cells, one move at a time, restarts a round that has ended, and begins a new
// game after 30 moves. Prints one line of JSON. A refused or idle move ends the run with an error.
const { randomUUID } = require("node:crypto");
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");
const WebSocket = require("ws");

const GAME_LENGTH = 30;
const WARM_UP_MS = 3000;

const heard = (socket, name) => new Promise((resolve) => socket.once(name, (...parts) => resolve(parts)));

class ParlourSeat {
  async connect(host) {
    const response = await fetch(`http://${host}/api/v1/guests`, { method: "POST" });
    const guest = await response.json();
    this.socket = new WebSocket(`ws://${host}/api/v1/ws`);
    await heard(this.socket, "open");
    await this.exchange({ type: "HELLO", token: guest.token });
  }

  async begin() {
    // The other servers' first click may hit a mine too.
    const options = { firstClick: "any" };
    const snapshot = await this.exchange({ type: "CREATE", kind: "minesweeper", options });
    this.id = snapshot.id;
    return snapshot.view;
  }

  async play(command) {
    const snapshot = await this.exchange({ type: "COMMAND", kind: "minesweeper", id: this.id, command });
    return snapshot.view;
  }

  async exchange(frame) {
    this.socket.send(JSON.stringify({ ref: "1", ...frame }));
    const [text] = await heard(this.socket, "message");
    const { type, code, message, snapshot } = JSON.parse(text);
    if (type === "ERROR") throw new Error(`${code}: ${message}`);
    return snapshot;
  }
}

class BoardgameSeat {
  async connect(host) {
    this.socket = io(`http://${host}/mines`, { forceNew: true, transports: ["websocket"] });
    await heard(this.socket, "connect");
  }

  async begin() {
    this.match = randomUUID();
    this.socket.emit("sync", this.match, "0", undefined, 1);
    const [, { state }] = await heard(this.socket, "sync");
    return this.keep(state);
  }

  async play(command) {
    const payload = { playerID: "0", type: command.type, args: [command.row, command.col] };
    this.socket.emit("update", { type: "MAKE_MOVE", payload }, this.version, this.match, "0");
    const [, state] = await heard(this.socket, "update");
    return this.keep(state);
  }

  keep(state) {
    this.version = state._stateID;
    return state.G;
  }
}

class WorkerdSeat {
  async connect(host) {
    this.host = host;
  }

  // A socket belongs to one Durable Object, so each game needs a new one.
  async begin() {
    this.socket?.close();
    this.socket = new WebSocket(`ws://${this.host}/${randomUUID()}`, { perMessageDeflate: false });
    await heard(this.socket, "open");
    return this.play({ type: "RESTART" });
  }

  async play(command) {
    this.socket.send(JSON.stringify(command));
    const [text] = await heard(this.socket, "message");
    return JSON.parse(text);
  }
}

class ColyseusSeat {
  async connect(host) {
    // Loaded here, since it is slow to load and no other seat needs it.
    const { Client } = require("colyseus.js");
    this.client = new Client(`ws://${host}`);
  }

  async begin() {
    this.room?.leave();
    this.room = await this.client.create("mines");
    this.room.onMessage("view", (view) => this.onView(view));
    return this.play({ type: "RESTART" });
  }

  play(command) {
    this.room.send("move", command);
    return new Promise((resolve) => {
      this.onView = resolve;
    });
  }
}

const SEATS = {
  parlour: ParlourSeat,
  "boardgame.io": BoardgameSeat,
  workerd: WorkerdSeat,
  colyseus: ColyseusSeat,
};

function nextMove({ status, cells }) {
  if (status !== "PLAYING") return { type: "RESTART" };
  const unopened = [];
  cells.forEach((marks, row) => {
    for (let col = 0; col < marks.length; col++) if (marks[col] === "#") unopened.push([row, col]);
  });
  const [row, col] = unopened[Math.trunc(Math.random() * unopened.length)];
  return { type: "REVEAL", row, col };
}

async function keepPlaying(seat, timings) {
  while (true) {
    let board = await seat.begin();
    for (let left = GAME_LENGTH; left > 0; left--) {
      const move = nextMove(board);
      const began = performance.now();
      const after = await seat.play(move);
      timings.push(performance.now() - began);
      if (`${after.cells}` === `${board.cells}`) throw new Error(`${move.type} left the board as it was`);
      board = after;
    }
  }
}

async function main([server, port, clients, seconds]) {
  const Seat = SEATS[server];
  if (!Seat || !(port > 0 && clients > 0 && seconds > 0)) {
    throw new Error("Usage: node load.js parlour|boardgame.io|workerd|colyseus PORT CLIENTS SECONDS");
  }
  const timings = [];
  for (let left = Number(clients); left > 0; left--) {
    const seat = new Seat();
    seat.connect(`127.0.0.1:${port}`).then(() => keepPlaying(seat, timings));
  }
  await sleep(WARM_UP_MS);
  timings.length = 0;
  const began = performance.now();
  await sleep(seconds * 1000);
  const movesPerSecond = (timings.length * 1000) / (performance.now() - began);
  if (timings.length === 0) throw new Error("No move was answered");
  const sorted = Float64Array.from(timings).sort();
  const [p50Ms, p99Ms] = [0.5, 0.99].map((share) => sorted[Math.trunc(sorted.length * share)]);
  process.stdout.write(`${JSON.stringify({ movesPerSecond, p50Ms, p99Ms })}\n`, () => process.exit());
}

main(process.argv.slice(2));
