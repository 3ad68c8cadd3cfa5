/** The client, which gathers the groups of routes. */

import { Accounts, authenticate } from "./accounts.js";
import { Games } from "./games.js";
import { Socket } from "./socket.js";
import { Stats } from "./stats.js";
import { Transport } from "./transport.js";

/** @import { Guest, KindList, PersonalData, ReportReceipt, ReportRequest } from "../types/schema.js" */
/** @import { GameTypes } from "./kinds.js" */
/** @import { Retries } from "./retries.js" */
/** @import { SocketOptions } from "./socket.js" */
/** @import { RequestOptions, TokenSource } from "./transport.js" */

/**
 * One caller at one gateway. `Own` gives outside games their types, as `{kind: {options, command, view}}`.
 * @template {{[K in keyof Own]: GameTypes}} [Own={}]
 */
export class Client {
  #transport;

  /**
   * @param {string | URL} url
   * @param {{token?: string | TokenSource | null, retries?: Partial<Retries>}} [options]
   */
  constructor(url, { token = null, retries = {} } = {}) {
    this.#transport = new Transport(url, token, retries);
    this.accounts = new Accounts(this.#transport);
    /** @type {Games<Own>} */
    this.games = new Games(this.#transport);
    this.stats = new Stats(this.#transport);
  }

  /** Keep it to come back as the same player. It is null if there is none, or if a `TokenSource` holds it. */
  get token() {
    return typeof this.#transport.token === "string" ? this.#transport.token : null;
  }

  /** Makes a new guest, and acts as them from now on. @param {string} [name] @returns {Promise<Guest>} */
  guest(name) {
    return authenticate(this.#transport, "POST", "/api/v1/guests", { token: null, body: { name } });
  }

  /**
   * The same player, with a new token whose name reaches their unfinished games too.
   * @param {string} name @returns {Promise<Guest>}
   */
  rename(name) {
    return authenticate(this.#transport, "PATCH", "/api/v1/guests/me", { body: { name } });
  }

  /** The games that this gateway serves. @returns {Promise<KindList["kinds"]>} */
  async kinds() {
    return (await this.request("GET", "/api/v1/kinds", { token: null })).kinds;
  }

  /**
   * Reports a chat line, a name or a board to the moderators.
   * @param {ReportRequest["subject"]} subject @param {string} reason @returns {Promise<ReportReceipt>}
   */
  report(subject, reason) {
    return this.request("POST", "/api/v1/reports", { body: { subject, reason } });
  }

  /** All that the server holds about this player. @returns {Promise<PersonalData>} */
  export() {
    return this.request("GET", "/api/v1/me/export");
  }

  /**
   * Opens a WebSocket, which needs a player's token. It keeps Node running until it is closed.
   * @param {SocketOptions} [options] @returns {Socket<Own>}
   */
  socket(options) {
    return new Socket(this.#transport, options);
  }

  /**
   * Calls any route, with a key and retries. Resolves to the parsed answer, or to null if it has no body.
   * @param {string} method @param {string} path @param {RequestOptions} [options] @returns {Promise<any>}
   */
  request(method, path, options) {
    return this.#transport.json(method, path, options);
  }

  /**
   * Reads a file, with the name that the server suggests.
   * @param {string} path @param {RequestOptions} [options]
   */
  async file(path, options) {
    const { headers, content } = await this.#transport.send("GET", path, options);
    const header = headers.get("Content-Disposition") ?? "";
    const encoded = /; filename\*=UTF-8''([^;]+)/.exec(header)?.[1];
    return { name: encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/.exec(header)?.[1], content };
  }
}
