import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "parlour-client";
import RealSocket from "ws";

const url = process.env.PARLOUR_URL;
const KIND = "minesweeper";
const flag = (col) => ({ type: "FLAG", row: 0, col });
const cellsOf = (updates) => updates.flatMap(({ events }) => events.map(({ data }) => data.cell));

/** A game, watched over a line to the real gateway whose `up` and `down` may change a frame, or lose it. */
async function watched(t, faults) {
  const line = { up: (frame) => frame, down: (frame) => frame, sent: [], received: [], ...faults };
  globalThis.WebSocket = class extends RealSocket {
    send(text) {
      line.cut = () => this.terminate();
      line.sent.push(JSON.parse(text));
      const frame = line.up(JSON.parse(text));
      if (frame) super.send(JSON.stringify(frame));
      else this.terminate();
    }
    emit(name, data, ...rest) {
      if (name !== "message") return super.emit(name, data, ...rest);
      const frame = line.down(JSON.parse(data));
      line.received.push(frame);
      return frame && super.emit(name, Buffer.from(JSON.stringify(frame)), ...rest);
    }
  };
  const client = new Client(url, { retries: { firstPauseMs: 5, longestPauseMs: 50, attempts: 1000 } });
  await client.guest();
  const socket = client.socket();
  t.after(() => socket.close());
  const { id } = await socket.create(KIND);
  const updates = socket.watch(KIND, id);
  const first = (await updates.next()).value;

  async function through({ version }) {
    const seen = [];
    while (seen.at(-1)?.snapshot.version !== version) seen.push((await updates.next()).value);
    return seen;
  }
  /** Makes two moves over HTTP while the socket is down. */
  async function missTwoMoves() {
    const { up } = line;
    line.up = () => null;
    line.cut();
    await client.games.send(KIND, id, flag(1));
    const game = await client.games.send(KIND, id, flag(2));
    line.up = up;
    return game;
  }
  const send = (col) => socket.send(KIND, id, flag(col));
  return { client, socket, line, id, updates, first, through, missTwoMoves, send };
}

/** Alters the next frame of a type that comes down. */
function once(line, type, alter) {
  line.down = (frame) => {
    if (frame.type !== type) return frame;
    line.down = (each) => each;
    return alter(frame);
  };
}

test("patches leave held snapshots alone, and a held snapshot may be changed", async (t) => {
  const { line, first, through, send } = await watched(t);
  const before = structuredClone(first.snapshot);
  const [second] = await through(await send(0));
  assert.deepEqual(first.snapshot, before);

  second.snapshot.view.cells.fill("spoilt");
  second.snapshot.seats.length = 0;
  const game = await send(1);
  assert.deepEqual((await through(game))[0].snapshot, game);
  assert.equal(line.received.filter(({ patch }) => patch).length, 2);
});

test("missed events come with the new subscription, and need no request", async (t) => {
  const { through, missTwoMoves, send } = await watched(t);
  await through(await send(0));
  const game = await missTwoMoves();
  const fetched = t.mock.method(globalThis, "fetch").mock;
  assert.deepEqual(cellsOf(await through(game)), [1, 2]);
  assert.equal(fetched.callCount(), 0);
});

test("an older gateway is asked for neither field, and missed events are fetched", async (t) => {
  const up = (frame) => ("patches" in frame ? { ...frame, unknownToIt: true } : frame);
  const { line, through, missTwoMoves, send } = await watched(t, { up });
  const seen = await through(await send(0));
  seen.push(...(await through(await missTwoMoves())), ...(await through(await send(3))));
  assert.deepEqual(cellsOf(seen), [0, 1, 2, 3]);
  assert.ok(!line.received.some(({ patch }) => patch));
});

test("commands whose answer is lost take effect once, and in order", async (t) => {
  const { line, through, send } = await watched(t);
  once(line, "RESULT", () => line.cut());
  const games = await Promise.all([0, 1, 2].map(send));
  assert.deepEqual(cellsOf(await through(games[2])), [0, 1, 2]);
  assert.equal(line.sent.filter(({ type }) => type === "COMMAND").length, 4);
});

const FAULTS = {
  "is lost": () => null,
  "does not fit": (frame) => ({ ...frame, patch: [{ op: "remove", path: "/no/such" }] }),
  "lacks its events": (frame) => ({ ...frame, events: [] }),
  "has a type from the future": () => ({ type: "NEWS" }),
};
for (const [fault, alter] of Object.entries(FAULTS)) {
  test(`an update that ${fault} costs no event`, async (t) => {
    const { line, through, send } = await watched(t);
    once(line, "UPDATE", alter);
    await send(0);
    const game = await send(1);
    const seen = await through(game);
    assert.deepEqual([cellsOf(seen), seen.at(-1).snapshot], [[0, 1], game]);
  });
}

test("a reader that is far behind gets merged updates with every event", async (t) => {
  const { first, through, send } = await watched(t);
  const games = await Promise.all(Array.from({ length: 260 }, () => send(0)));
  const seen = await through(games.at(-1));
  assert.equal(seen.length, 256);
  assert.deepEqual(
    seen.flatMap(({ events }) => events.map(({ version }) => version)),
    games.map((_, index) => first.snapshot.version + 1 + index),
  );
});

test("a refusal fails its own request, and the socket goes on", async (t) => {
  const { socket, id, through, send } = await watched(t);
  await assert.rejects(socket.watch(KIND, "a".repeat(16)).next(), { code: "GAME_NOT_FOUND" });
  await assert.rejects(send(99), { code: "VALIDATION_ERROR" });
  const chat = (text) => socket.send(KIND, id, { type: "CHAT", text });
  await assert.rejects(chat("\ud800"), { code: "INVALID_JSON" });
  await assert.rejects(chat("a".repeat(100_000)), { code: "TOO_LARGE" });
  await assert.rejects(chat("a".repeat(1_100_000)), { code: "TOO_LARGE" });
  assert.throws(() => socket.watch(KIND, id.toUpperCase()), /already watching/);
  assert.deepEqual(cellsOf(await through(await send(0))), [0]);
});

test("leaving a loop unsubscribes, and closing ends loops and commands", async (t) => {
  const { socket, line, id, updates, send } = await watched(t);
  await send(0);
  for await (const _ of updates) break;
  assert.equal(line.sent.at(-1).type, "UNSUBSCRIBE");

  const [reading, sending] = [socket.watch(KIND, id).next(), send(1)];
  socket.close();
  await assert.rejects(sending, ({ code, key }) => code === "CLOSED" && Boolean(key));
  assert.equal((await reading).done, true);
  assert.equal((await socket.watch(KIND, id).next()).done, true);
});

test("a socket ends if its token is refused, or its client becomes another player", async (t) => {
  const { client, socket, updates } = await watched(t);
  for (const token of ["nonsense", null]) {
    await assert.rejects(new Client(url, { token }).socket().create(KIND), { code: "UNAUTHORIZED" });
  }
  await client.guest();
  socket.reconnect();
  await assert.rejects(updates.next(), /another player/);
});

test("a socket that has never been answered gives up", async (t) => {
  const { client, line } = await watched(t);
  line.down = () => null;
  const retries = { attempts: 2, firstPauseMs: 1, timeoutMs: 50 };
  const socket = new Client(url, { token: client.token, retries }).socket();
  await assert.rejects(socket.watch(KIND, "any").next(), { code: "UNREACHABLE" });
});
