/** Accounts and their sessions. */
import type { Erasure, Me, NewAccount, PasswordChanged, PlayerSession } from "../types/schema.js";
import type { ChangeOptions, RequestOptions, Transport } from "./transport.js";
/** @import { Erasure, Me, NewAccount, PasswordChanged, PlayerSession } from "../types/schema.js" */
/** @import { ChangeOptions, RequestOptions, Transport } from "./transport.js" */
/**
 * Makes a request that answers with a token, and acts as its player from then on.
 * @param {Transport} transport @param {string} method @param {string} path @param {RequestOptions} options
 */
export declare function authenticate(transport: Transport, method: string, path: string, options: RequestOptions): Promise<any>;
/** After a call that gives a session, the client acts as its player. */
export declare class Accounts {
    #private;
    /** @param {Transport} transport */
    constructor(transport: Transport);
    /**
     * A guest keeps their id, and so their games. Keep the recovery code, which is given only now.
     * @param {string} username @param {string} password @param {ChangeOptions} [how]
     * @returns {Promise<NewAccount>}
     */
    signUp(username: string, password: string, how?: ChangeOptions): Promise<NewAccount>;
    /** @param {string} username @param {string} password @returns {Promise<PlayerSession>} */
    signIn(username: string, password: string): Promise<PlayerSession>;
    /**
     * A session that has ended already is signed out here, but cannot sign the others out.
     * @param {{everywhere?: boolean}} [how]
     */
    signOut({ everywhere }?: {
        everywhere?: boolean;
    }): Promise<void>;
    /**
     * Ends every other session.
     * @param {string} username @param {string} password @param {string} newPassword
     * @param {ChangeOptions} [how]
     * @returns {Promise<PasswordChanged>}
     */
    changePassword(username: string, password: string, newPassword: string, how?: ChangeOptions): Promise<PasswordChanged>;
    /**
     * As `changePassword`, for one that is forgotten. The answer has the next recovery code.
     * @param {string} username @param {string} recoveryCode @param {string} newPassword
     * @param {ChangeOptions} [how]
     * @returns {Promise<PasswordChanged>}
     */
    recover(username: string, recoveryCode: string, newPassword: string, how?: ChangeOptions): Promise<PasswordChanged>;
    /** @returns {Promise<Me>} */
    me(): Promise<Me>;
    /**
     * It cannot be undone. The account and its tokens end now; names, chat and boards go soon after.
     * @returns {Promise<Erasure>}
     */
    erase(): Promise<Erasure>;
}
