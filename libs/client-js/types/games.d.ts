/** The routes under `/api/v1/games`. */
import type { Exits, GameBoard, GameEvent, GameList, ListedGame, MyGames } from "../types/schema.js";
import type { Kind, SnapshotOf, TypesOf } from "./kinds.js";
import type { ChangeOptions, ReadOptions, Transport } from "./transport.js";
export type ListOptions = ReadOptions & {
    mine?: boolean;
    status?: ListedGame["status"];
    limit?: number;
};
/**
 * Creates, reads and plays games.
 * @template [Own={}]
 */
export declare class Games<Own = {}> {
    #private;
    /** @param {Transport} transport */
    constructor(transport: Transport);
    /**
     * @template {Kind<Own>} K
     * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {ChangeOptions} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    create<K extends Kind<Own>>(kind: K, options?: TypesOf<Own, K>["options"], how?: ChangeOptions): Promise<SnapshotOf<Own, K>>;
    /**
     * Joins a waiting public game with these options, or opens one.
     * @template {Kind<Own>} K
     * @param {K} kind @param {TypesOf<Own, K>["options"]} [options] @param {ChangeOptions} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    match<K extends Kind<Own>>(kind: K, options?: TypesOf<Own, K>["options"], how?: ChangeOptions): Promise<SnapshotOf<Own, K>>;
    /**
     * The game now, or as the caller saw it at `version`.
     * @template {Kind<Own>} K
     * @param {K} kind @param {string} id @param {ReadOptions & {version?: number}} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    get<K extends Kind<Own>>(kind: K, id: string, { version, signal }?: ReadOptions & {
        version?: number;
    }): Promise<SnapshotOf<Own, K>>;
    /**
     * @template {Kind<Own>} K
     * @param {K} kind @param {string} id @param {TypesOf<Own, K>["command"]} command
     * @param {ChangeOptions & {expectedVersion?: number}} [how]
     * @returns {Promise<SnapshotOf<Own, K>>}
     */
    send<K extends Kind<Own>>(kind: K, id: string, command: TypesOf<Own, K>["command"], { expectedVersion, ...how }?: ChangeOptions & {
        expectedVersion?: number;
    }): Promise<SnapshotOf<Own, K>>;
    /**
     * One page of the public games, or of the caller's own. Newest first.
     * @param {Kind<Own>} kind @param {ListOptions & {cursor?: string | null}} [how]
     * @returns {Promise<GameList>}
     */
    page(kind: Kind<Own>, { signal, ...query }?: ListOptions & {
        cursor?: string | null;
    }): Promise<GameList>;
    /**
     * The games of every page. `limit` is the size of a page.
     * @param {Kind<Own>} kind @param {ListOptions} [how] @returns {AsyncGenerator<ListedGame, void>}
     */
    all(kind: Kind<Own>, how?: ListOptions): AsyncGenerator<ListedGame, void>;
    /**
     * The caller's unfinished games of every kind, with those that wait for them first.
     * @param {ReadOptions} [how] @returns {Promise<MyGames>}
     */
    mine(how?: ReadOptions): Promise<MyGames>;
    /**
     * What LEAVE and RESIGN would do now.
     * @param {Kind<Own>} kind @param {string} id @param {ReadOptions} [how] @returns {Promise<Exits>}
     */
    exits(kind: Kind<Own>, id: string, how?: ReadOptions): Promise<Exits>;
    /**
     * All of a game's events after a version, as the caller may see them. `limit` is the size of a page.
     * @param {Kind<Own>} kind @param {string} id @param {ReadOptions & {after?: number, limit?: number}} [how]
     * @returns {Promise<GameEvent[]>}
     */
    events(kind: Kind<Own>, id: string, { after, limit, signal }?: ReadOptions & {
        after?: number;
        limit?: number;
    }): Promise<GameEvent[]>;
    /**
     * The board that a game of boards is played on.
     * @param {string} id @param {ReadOptions} [how] @returns {Promise<GameBoard>}
     */
    board(id: string, how?: ReadOptions): Promise<GameBoard>;
}
