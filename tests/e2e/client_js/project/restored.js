/** Watches a game whose last move the test then takes back. */

import { Client } from "parlour-client";

const client = new Client(process.argv[2]);
await client.guest();
const { id } = await client.games.create("minesweeper");
await client.games.send("minesweeper", id, { type: "FLAG", row: 0, col: 0 });
const socket = client.socket();
const updates = socket.watch("minesweeper", id);
console.log(JSON.stringify((await updates.next()).value.snapshot));

const { code } = await updates.next().catch((error) => error);
const { version } = (await socket.watch("minesweeper", id).next()).value.snapshot;
console.log(JSON.stringify({ code, version }));
socket.close();
