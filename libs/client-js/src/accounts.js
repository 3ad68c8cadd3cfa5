/** Accounts and their sessions. */

import { ParlourError } from "./errors.js";

/** @import { Erasure, Me, NewAccount, PasswordChanged, PlayerSession } from "../types/schema.js" */
/** @import { ChangeOptions, RequestOptions, Transport } from "./transport.js" */

/**
 * Makes a request that answers with a token, and acts as its player from then on.
 * @param {Transport} transport @param {string} method @param {string} path @param {RequestOptions} options
 */
export async function authenticate(transport, method, path, options) {
  const answer = await transport.json(method, path, options);
  transport.token = answer.token;
  return answer;
}

/** After a call that gives a session, the client acts as its player. */
export class Accounts {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * A guest keeps their id, and so their games. Keep the recovery code, which is given only now.
   * @param {string} username @param {string} password @param {ChangeOptions} [how]
   * @returns {Promise<NewAccount>}
   */
  signUp(username, password, how) {
    return this.#enter("accounts", { ...how, body: { username, password } });
  }

  /** @param {string} username @param {string} password @returns {Promise<PlayerSession>} */
  signIn(username, password) {
    return this.#enter("sessions", { token: null, body: { username, password } });
  }

  /**
   * A session that has ended already is signed out here, but cannot sign the others out.
   * @param {{everywhere?: boolean}} [how]
   */
  async signOut({ everywhere = false } = {}) {
    try {
      await this.#transport.send("DELETE", `/api/v1/sessions${everywhere ? "" : "/current"}`);
    } catch (error) {
      if (everywhere || !(error instanceof ParlourError && error.code === "UNAUTHORIZED")) throw error;
    }
    this.#transport.token = null;
  }

  /**
   * Ends every other session.
   * @param {string} username @param {string} password @param {string} newPassword
   * @param {ChangeOptions} [how]
   * @returns {Promise<PasswordChanged>}
   */
  changePassword(username, password, newPassword, how) {
    return this.#enter("accounts/password", {
      ...how,
      token: null,
      body: { username, password, newPassword },
    });
  }

  /**
   * As `changePassword`, for one that is forgotten. The answer has the next recovery code.
   * @param {string} username @param {string} recoveryCode @param {string} newPassword
   * @param {ChangeOptions} [how]
   * @returns {Promise<PasswordChanged>}
   */
  recover(username, recoveryCode, newPassword, how) {
    const body = { username, recoveryCode, newPassword };
    return this.#enter("accounts/password", { ...how, token: null, body });
  }

  /** @returns {Promise<Me>} */
  me() {
    return this.#transport.json("GET", "/api/v1/me");
  }

  /**
   * It cannot be undone. The account and its tokens end now; names, chat and boards go soon after.
   * @returns {Promise<Erasure>}
   */
  async erase() {
    const erasure = await this.#transport.json("DELETE", "/api/v1/me");
    this.#transport.token = null;
    return erasure;
  }

  /** @param {string} path @param {RequestOptions} options */
  #enter(path, options) {
    return authenticate(this.#transport, "POST", `/api/v1/${path}`, options);
  }
}
