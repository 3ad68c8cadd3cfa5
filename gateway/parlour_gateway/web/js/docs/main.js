/** The API reference: Swagger UI, over the HTTP routes or the socket protocol. */

import { api } from "../api.js";
import { byId } from "../dom.js";
import { ensureGuest } from "../guest.js";
import { asOpenApi } from "./sockets.js";

const swaggerUi = /** @type {any} */ (globalThis).SwaggerUIBundle;
const domNode = byId("reference", HTMLElement);
// The validator is another host's service.
const settings = {
  domNode,
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  // Swagger UI puts a link inside each operation's button, which a screen reader cannot reach. Its text will do.
  plugins: [() => ({ components: { DeepLink: (/** @type {{text: string}} */ { text }) => text } })],
};

if (new URLSearchParams(location.search).has("sockets")) {
  domNode.classList.add("sockets");
  api("GET", "/asyncapi.json", { token: null }).then(
    (asyncapi) => swaggerUi({ ...settings, spec: asOpenApi(asyncapi), supportedSubmitMethods: [] }),
    (cause) => domNode.append(cause.message),
  );
} else {
  // Requests are made as this browser's guest, until the reader gives another token.
  const guest = await ensureGuest().catch(console.warn);
  const ui = swaggerUi({
    ...settings,
    url: "/openapi.json",
    tryItOutEnabled: true,
    onComplete: () => guest && ui.preauthorizeApiKey("guest", guest.token),
  });
}
