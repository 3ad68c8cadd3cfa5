import { Client, ParlourError, type Snapshot } from "parlour-client";
import type { JackarooCommand, MinesweeperView, ServerFrame } from "parlour-client/schema";

interface Race {
  options: { goal?: number };
  command: { type: "ADD"; amount: number };
  view: { total: number };
}
const client = new Client<{ race: Race }>("http://localhost:8080");
const socket = client.socket();

const game = await client.games.create("minesweeper", { level: "expert" });
export const held: Snapshot<MinesweeperView> = game;
export const rows: string[] = game.view.cells;
export const frame: ServerFrame = { type: "PONG" };
for await (const { snapshot } of socket.watch("jackaroo", "ABCD")) {
  const command: JackarooCommand = snapshot.legal[0];
  await socket.send("jackaroo", snapshot.id, command);
  // @ts-expect-error: another game's view
  snapshot.view.cells;
}
const table = await client.games.match("boards", { maxRounds: null });
await client.games.send("boards", table.id, table.legal[0]);
export const total: number = (await socket.send("race", "id", { type: "ADD", amount: 1 })).view.total;
await client.games.send("untyped", "id", { type: "ANY", field: 1 });
for (const { kind, id } of (await client.games.mine()).games) await client.games.get(kind, id);
export const isLate = (error: unknown) => error instanceof ParlourError && error.code === "NOT_YOUR_TURN";

// @ts-expect-error: no such level
await client.games.create("minesweeper", { level: "hard" });
// @ts-expect-error: another game's option
await socket.create("jackaroo", { level: "expert" });
// @ts-expect-error: no table seats three
await client.games.match("jackaroo", { playerCount: 3 });
// @ts-expect-error: another game's command
await client.games.send("minesweeper", "id", { type: "ROLL" });
// @ts-expect-error: a field is missing
await socket.send("minesweeper", "id", { type: "REVEAL", row: 1 });
// @ts-expect-error: an outside game's command is checked too
await socket.send("race", "id", { type: "ADD", amount: "1" });
// @ts-expect-error: and so are its options
await client.games.create("race", { gaol: 10 });
// @ts-expect-error: an untyped game's view is unknown
(await client.games.get("untyped", "id")).view.total;
// @ts-expect-error: a game's description needs all three types
new Client<{ race: { view: number } }>("http://localhost:8080");
