/**
 * Plays each game to its end. Midway it waits for its gateway to be killed, and moves through the other one.
 */

import assert from "node:assert/strict";
import { once } from "node:events";
import { Client } from "parlour-client";

const [doomed, spared] = process.argv.slice(2);
const client = new Client(doomed, { retries: { attempts: 1000, longestPauseMs: 200 } });
await client.guest("Ada");
const elsewhere = new Client(spared, { token: client.token });
const socket = client.socket();

const table = { turnSeconds: 0, botDelayMs: 0 };
const prefer = (legal, ...types) => types.flatMap((type) => legal.filter((each) => each.type === type))[0];
const GAMES = {
  minesweeper: {
    options: { level: "expert" },
    opening: [{ type: "REVEAL", row: 8, col: 15 }],
    meanwhile: { type: "HINT" },
    isOver: ({ view }) => view.status !== "PLAYING",
    choose({ view }) {
      const row = view.cells.findIndex((cells) => cells.includes("#"));
      return { type: "REVEAL", row, col: view.cells[row].indexOf("#") };
    },
  },
  jackaroo: {
    options: table,
    opening: [{ type: "ADD_BOT" }],
    meanwhile: { type: "CHAT", text: "Still there?" },
    isOver: ({ result }) => result !== null,
    choose: ({ legal }) => prefer(legal, "PLAY", "BURN") ?? legal[0],
  },
  boards: {
    options: { ...table, maxRounds: 8 },
    opening: [{ type: "ADD_BOT" }, { type: "START" }],
    meanwhile: { type: "CHAT", text: "Still there?" },
    isOver: ({ result }) => result !== null,
    choose: ({ legal }) => prefer(legal, "ROLL", "END_TURN", "DECLARE_BANKRUPTCY") ?? legal[0],
  },
};

async function begin([kind, plan]) {
  const { id } = await socket.create(kind, plan.options);
  const updates = socket.watch(kind, id, { after: 0 });
  const first = (await updates.next()).value;
  for (const command of plan.opening) await socket.send(kind, id, command);
  return { kind, id, plan, updates, seen: [first] };
}

async function finish({ kind, id, plan, updates, seen, version }) {
  for await (const update of updates) {
    seen.push(update);
    const { snapshot } = update;
    if (snapshot.version < version) continue;
    if (plan.isOver(snapshot)) break;
    const command = plan.choose(snapshot);
    if (!command) continue;
    const sending = socket.send(kind, id, command, { expectedVersion: snapshot.version });
    // The bot may have moved first, and then another update is on its way.
    ({ version } = await sending.catch(({ code }) => assert.equal(code, "VERSION_CONFLICT") ?? { version }));
  }
  const last = seen.at(-1).snapshot;
  const stored = await client.games.events(kind, id);
  const events = seen.flatMap((update) => update.events);
  const outline = (list) => list.map(({ version, type, at }) => [version, type, at]);
  assert.deepEqual(outline(events), outline(stored.slice(0, last.version)));
  assert.deepEqual(last.view, (await client.games.get(kind, id, { version: last.version })).view);
  const end = {
    isOver: plan.isOver(last),
    version: last.version,
    versions: events.map((event) => event.version),
    resumedWithEvents: seen.slice(1).some((update) => update.subscribed && update.events.length > 0),
  };
  return [kind, end];
}

const games = await Promise.all(Object.entries(GAMES).map(begin));
console.log('"midway"');
await once(process.stdin, "data");
for (const game of games) {
  game.version = (await elsewhere.games.send(game.kind, game.id, game.plan.meanwhile)).version;
}
const waiting = socket.create("minesweeper");
console.log('"moved"');
console.log(JSON.stringify(Object.fromEntries(await Promise.all(games.map(finish)))));
await waiting;
socket.close();
