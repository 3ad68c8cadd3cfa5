/** The client, which gathers the groups of routes. */
import { Accounts } from "./accounts.js";
import { Games } from "./games.js";
import { Socket } from "./socket.js";
import { Stats } from "./stats.js";
import type { Guest, KindList, PersonalData, ReportReceipt, ReportRequest } from "../types/schema.js";
import type { GameTypes } from "./kinds.js";
import type { Retries } from "./retries.js";
import type { SocketOptions } from "./socket.js";
import type { RequestOptions, TokenSource } from "./transport.js";
/** @import { Guest, KindList, PersonalData, ReportReceipt, ReportRequest } from "../types/schema.js" */
/** @import { GameTypes } from "./kinds.js" */
/** @import { Retries } from "./retries.js" */
/** @import { SocketOptions } from "./socket.js" */
/** @import { RequestOptions, TokenSource } from "./transport.js" */
/**
 * One caller at one gateway. `Own` gives outside games their types, as `{kind: {options, command, view}}`.
 * @template {{[K in keyof Own]: GameTypes}} [Own={}]
 */
export declare class Client<Own extends {
    [K in keyof Own]: GameTypes;
} = {}> {
    #private;
    accounts: Accounts;
    /** @type {Games<Own>} */
    games: Games<Own>;
    stats: Stats;
    /**
     * @param {string | URL} url
     * @param {{token?: string | TokenSource | null, retries?: Partial<Retries>}} [options]
     */
    constructor(url: string | URL, { token, retries }?: {
        token?: string | TokenSource | null;
        retries?: Partial<Retries>;
    });
    /** Keep it to come back as the same player. It is null if there is none, or if a `TokenSource` holds it. */
    get token(): string | null;
    /** Makes a new guest, and acts as them from now on. @param {string} [name] @returns {Promise<Guest>} */
    guest(name?: string): Promise<Guest>;
    /**
     * The same player, with a new token whose name reaches their unfinished games too.
     * @param {string} name @returns {Promise<Guest>}
     */
    rename(name: string): Promise<Guest>;
    /** The games that this gateway serves. @returns {Promise<KindList["kinds"]>} */
    kinds(): Promise<KindList["kinds"]>;
    /**
     * Reports a chat line, a name or a board to the moderators.
     * @param {ReportRequest["subject"]} subject @param {string} reason @returns {Promise<ReportReceipt>}
     */
    report(subject: ReportRequest["subject"], reason: string): Promise<ReportReceipt>;
    /** All that the server holds about this player. @returns {Promise<PersonalData>} */
    export(): Promise<PersonalData>;
    /**
     * Opens a WebSocket, which needs a player's token. It keeps Node running until it is closed.
     * @param {SocketOptions} [options] @returns {Socket<Own>}
     */
    socket(options?: SocketOptions): Socket<Own>;
    /**
     * Calls any route, with a key and retries. Resolves to the parsed answer, or to null if it has no body.
     * @param {string} method @param {string} path @param {RequestOptions} [options] @returns {Promise<any>}
     */
    request(method: string, path: string, options?: RequestOptions): Promise<any>;
    /**
     * Reads a file, with the name that the server suggests.
     * @param {string} path @param {RequestOptions} [options]
     */
    file(path: string, options?: RequestOptions): Promise<{
        name: string | undefined;
        content: Blob;
    }>;
}
