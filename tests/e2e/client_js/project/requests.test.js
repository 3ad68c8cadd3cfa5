import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, ParlourError, randomKey } from "parlour-client";

const url = process.env.PARLOUR_URL;
const KIND = "minesweeper";
const FLAG = { type: "FLAG", row: 0, col: 0 };
const realFetch = fetch;

async function player(retries) {
  const client = new Client(url, { retries: { firstPauseMs: 1, ...retries } });
  await client.guest("Ada");
  return client;
}

/** The next request reaches the gateway, and its answer is lost. */
function loseAnswer(t) {
  const lose = async (...request) => {
    await (await realFetch(...request)).blob();
    throw new TypeError("fetch failed");
  };
  return t.mock.method(globalThis, "fetch", lose, { times: 1 }).mock;
}

test("a command whose answer is lost takes effect once", async (t) => {
  const client = await player();
  const game = await client.games.create(KIND);
  const lost = loseAnswer(t);
  const { version } = await client.games.send(KIND, game.id, FLAG);
  assert.deepEqual([lost.callCount(), version], [1, game.version + 1]);
  assert.equal((await client.games.get(KIND, game.id)).view.cells[0][0], "F");
});

test("when the attempts run out, the error's key makes a repeat safe", async (t) => {
  const client = await player({ attempts: 1 });
  const game = await client.games.create(KIND);
  loseAnswer(t);
  const { code, key } = await client.games.send(KIND, game.id, FLAG).catch((error) => error);
  assert.equal(code, "UNREACHABLE");
  assert.equal((await client.games.send(KIND, game.id, FLAG, { key })).version, game.version + 1);
});

test("a rate limit is waited out, unless it would outlast every attempt", async (t) => {
  const client = await player({ longestPauseMs: 200 });
  const limit = (seconds) => {
    const init = { status: 429, headers: { "Retry-After": seconds } };
    const refuse = async () => Response.json({ code: "RATE_LIMITED", error: "Slow down." }, init);
    t.mock.method(globalThis, "fetch", refuse, { times: 1 });
  };
  limit("1");
  assert.equal((await client.games.create(KIND)).kind, KIND);
  limit("3600");
  await assert.rejects(client.games.create(KIND), { code: "RATE_LIMITED", retryAfterMs: 3_600_000 });
});

test("a refusal has the server's code and words, and bad input names its cause", async () => {
  const client = await player();
  const refusal = await client.games.create(KIND, { rows: -1 }).catch((error) => error);
  assert.ok(refusal instanceof ParlourError);
  assert.deepEqual([refusal.code, refusal.status], ["VALIDATION_ERROR", 400]);
  assert.match(refusal.message, /rows/);
  await assert.rejects(client.games.get(KIND, "../../me?"), { code: "GAME_NOT_FOUND" });
  await assert.rejects(client.games.get(KIND, ".."), { code: "VALIDATION_ERROR" });
  await assert.rejects(client.request("GET", "healthz"), /begins with a slash/);
  await assert.rejects(client.request("GET", "/"), { code: "BAD_ANSWER" });
  await assert.rejects(client.games.mine({ signal: AbortSignal.abort() }), { name: "AbortError" });
  await assert.rejects(new Client(url, { token: "a\nb" }).games.mine(), /character that no token has/);
  assert.throws(() => new Client("localhost:8080"), /http:\/\/ or https:\/\//);
});

test("lists and events are read across pages, and the past by version", async () => {
  const client = await player();
  const [first, second] = [await client.games.create(KIND), await client.games.create(KIND)];
  const ids = [];
  for await (const { id } of client.games.all(KIND, { mine: true, limit: 1 })) ids.push(id);
  assert.deepEqual(ids, [second.id, first.id]);

  const { version } = await client.games.send(KIND, first.id, FLAG, { expectedVersion: first.version });
  await assert.rejects(client.games.send(KIND, first.id, FLAG, { expectedVersion: first.version }), {
    code: "VERSION_CONFLICT",
  });
  assert.equal((await client.games.events(KIND, first.id, { after: 1, limit: 1 })).length, version - 1);
  assert.deepEqual((await client.games.get(KIND, first.id, { version: first.version })).view, first.view);
});

test("two players meet by quick match, and use a player's other routes", async () => {
  const [ada, grace] = [await player(), await player()];
  await grace.rename("Grace");
  const { id } = await ada.games.match("jackaroo", { turnSeconds: 777 });
  const game = await grace.games.match("jackaroo", { turnSeconds: 777 });
  assert.deepEqual([game.id, game.seats.map(({ name }) => name)], [id, ["Ada", "Grace"]]);
  assert.equal((await ada.games.mine()).games[0].id, id);
  assert.equal((await ada.games.exits("jackaroo", id)).resign, "concedes");
  await ada.report({ type: "name", kind: "jackaroo", game: id, seat: 1 }, "Too grand.");
  assert.match(JSON.stringify(await ada.export()), /Too grand/);
  assert.match((await ada.file("/api/v1/me/export")).name, /\.json$/);
  assert.equal((await ada.kinds()).length, 3);
  assert.ok(await ada.games.board((await ada.games.create("boards")).id));
  const { stats } = ada;
  await Promise.all([stats.record(), stats.winRates("jackaroo"), stats.boardTotals()]);
  assert.ok(await stats.leaderboard("beginner", { noGuess: true, limit: 1 }));
});

test("a guest's account keeps their games through every way of signing in", async () => {
  const client = await player();
  const username = `u${randomKey().slice(0, 16).replaceAll("-", "")}`;
  const { id } = await client.games.create(KIND);
  const { recoveryCode } = await client.accounts.signUp(username, "a first long password");
  await client.accounts.signOut();
  await assert.rejects(client.accounts.me(), { code: "UNAUTHORIZED" });
  await client.accounts.recover(username, recoveryCode, "a second long password");
  await client.accounts.changePassword(username, "a second long password", "a third long password");

  const other = new Client(url);
  await other.accounts.signIn(username, "a third long password");
  assert.equal((await other.games.get(KIND, id)).seat, 0);
  await other.accounts.erase();
  assert.equal(other.token, null);
});

test("a token source may replace a token that is refused", async () => {
  const tokens = ["stale", (await player()).token];
  const token = { get: () => tokens[0], refused: () => Boolean(tokens.shift()) };
  assert.equal((await new Client(url, { token }).games.create(KIND)).seat, 0);
});
