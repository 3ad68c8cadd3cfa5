// node colyseus.mjs PORT
// Minesweeper on Colyseus. Each game is a room, and nothing is stored.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { afterMove, withoutMines } from "./mines.mjs";

class Minefield extends Room {
  // Not the room's `state`, which Colyseus sends on a timer: a move is answered at once, with a message.
  #field;

  onCreate() {
    this.onMessage("move", (player, move) => {
      this.#field = afterMove(this.#field, move);
      player.send("view", withoutMines(this.#field));
    });
  }
}

const colyseus = new Server({ greet: false, transport: new WebSocketTransport() });
colyseus.define("mines", Minefield);
await colyseus.listen(Number(process.argv[2]), "127.0.0.1");
