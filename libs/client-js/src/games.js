/** The routes under `/api/v1/games`. */

import { route } from "./transport.js";

/** @import { Exits, GameBoard, GameEvent, GameList, ListedGame, MyGames } from "../types/schema.js" */
/** @import { Kind, SnapshotOf, TypesOf } from "./kinds.js" */
/** @import { ChangeOptions, ReadOptions, Transport } from "./transport.js" */

/** @typedef {ReadOptions & {mine?: boolean, status?: ListedGame["status"], limit?: number}} ListOptions */

const GAMES = "/api/v1/games";

/**
 * Creates, reads and plays games.
 * @template [Own={}]
 */
export class Games {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @template {Kind<Own>} K
   * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {ChangeOptions} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  async create(kind, options, how) {
    return this.#transport.json("POST", route(GAMES, kind), { ...how, body: options ?? {} });
  }

  /**
   * Joins a waiting public game with these options, or opens one.
   * @template {Kind<Own>} K
   * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {ChangeOptions} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  async match(kind, options, how) {
    return this.#transport.json("POST", route(GAMES, kind, "match"), { ...how, body: options ?? {} });
  }

  /**
   * The game now, or as the caller saw it at `version`.
   * @template {Kind<Own>} K
   * @param {K} kind @param {string} id @param {ReadOptions & {version?: number}} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  async get(kind, id, { version, signal } = {}) {
    return this.#transport.json("GET", route(GAMES, kind, id), { signal, query: { version } });
  }

  /**
   * @template {Kind<Own>} K
   * @param {K} kind @param {string} id @param {TypesOf<Own, K>["command"]} command
   * @param {ChangeOptions & {expectedVersion?: number}} [how]
   * @returns {Promise<SnapshotOf<Own, K>>}
   */
  async send(kind, id, command, { expectedVersion, ...how } = {}) {
    const request = { ...how, body: command, query: { expectedVersion } };
    return this.#transport.json("POST", route(GAMES, kind, id, "commands"), request);
  }

  /**
   * One page of the public games, or of the caller's own. Newest first.
   * @param {Kind<Own>} kind @param {ListOptions & {cursor?: string | null}} [how]
   * @returns {Promise<GameList>}
   */
  async page(kind, { signal, ...query } = {}) {
    return this.#transport.json("GET", route(GAMES, kind), { signal, query });
  }

  /**
   * The games of every page. `limit` is the size of a page.
   * @param {Kind<Own>} kind @param {ListOptions} [how] @returns {AsyncGenerator<ListedGame, void>}
   */
  async *all(kind, how) {
    /** @type {string | null} */
    let cursor = null;
    do {
      const page = await this.page(kind, { limit: 200, ...how, cursor });
      yield* page.games;
      cursor = page.nextCursor;
    } while (cursor);
  }

  /**
   * The caller's unfinished games of every kind, with those that wait for them first.
   * @param {ReadOptions} [how] @returns {Promise<MyGames>}
   */
  mine(how) {
    return this.#transport.json("GET", "/api/v1/me/games", how);
  }

  /**
   * What LEAVE and RESIGN would do now.
   * @param {Kind<Own>} kind @param {string} id @param {ReadOptions} [how] @returns {Promise<Exits>}
   */
  async exits(kind, id, how) {
    return this.#transport.json("GET", route(GAMES, kind, id, "exits"), how);
  }

  /**
   * All of a game's events after a version, as the caller may see them. `limit` is the size of a page.
   * @param {Kind<Own>} kind @param {string} id @param {ReadOptions & {after?: number, limit?: number}} [how]
   * @returns {Promise<GameEvent[]>}
   */
  async events(kind, id, { after = 0, limit, signal } = {}) {
    /** @type {GameEvent[]} */
    let events = [];
    for (let more = true; more; ) {
      const query = { after: events.at(-1)?.version ?? after, limit };
      const page = await this.#transport.json("GET", route(GAMES, kind, id, "events"), { signal, query });
      events = events.concat(page.events);
      more = page.more && page.events.length > 0;
    }
    return events;
  }

  /**
   * The board that a game of boards is played on.
   * @param {string} id @param {ReadOptions} [how] @returns {Promise<GameBoard>}
   */
  async board(id, how) {
    return this.#transport.json("GET", route("/api/games", id, "board"), how);
  }
}
