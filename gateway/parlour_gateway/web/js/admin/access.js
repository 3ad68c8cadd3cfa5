/** The console's requests, made with the admin token if this tab has one, or else as the signed-in moderator. */

import { api } from "../api.js";
import { inTabStorage } from "../storage.js";

/** @import { RequestOptions } from "/static/client/index.js" */

const KEY = "parlour.adminToken";

let token = inTabStorage((storage) => storage.getItem(KEY)) ?? undefined;

export const hasAdminToken = () => token !== undefined;

/** Keeps the token until this tab closes. @param {string} [given] Without one, it forgets the token. */
export function setAdminToken(given) {
  token = given;
  inTabStorage((storage) => (given ? storage.setItem(KEY, given) : storage.removeItem(KEY)));
}

/** @param {string} method @param {(string | number)[]} path The parts below `/admin`. @param {RequestOptions} [options] */
export function admin(method, path, options = {}) {
  return api(method, `/api/v1/admin/${path.map(encodeURIComponent).join("/")}`, { token, ...options });
}
