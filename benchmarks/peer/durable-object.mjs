// Minesweeper on workerd. Each game is a Durable Object, named by the path of its WebSocket.
import { DurableObject } from "cloudflare:workers";
import { afterMove, withoutMines } from "./mines.mjs";

export class Minefield extends DurableObject {
  #field;

  fetch() {
    this.ctx.storage.sql.exec("CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, move TEXT, field TEXT)");
    const { 0: theirs, 1: ours } = new WebSocketPair();
    ours.accept();
    ours.addEventListener("message", (event) => ours.send(this.#play(event.data)));
    ours.addEventListener("close", () => ours.close());
    return new Response(null, { status: 101, webSocket: theirs });
  }

  // Nothing here waits for the disk: workerd's output gate keeps the answer until the row is synced.
  #play(move) {
    this.#field = afterMove(this.#field, JSON.parse(move));
    this.ctx.storage.sql.exec("INSERT INTO log (move, field) VALUES (?, ?)", move, JSON.stringify(this.#field));
    return JSON.stringify(withoutMines(this.#field));
  }
}

export default {
  fetch(request, { MINEFIELDS }) {
    return MINEFIELDS.getByName(new URL(request.url).pathname).fetch(request);
  },
};
