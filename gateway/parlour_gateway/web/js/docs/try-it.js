/** The "Try it" form: it makes one HTTP request as this browser's guest, and shows the response. */

import { element } from "../dom.js";
import { ensureGuest, forgetGuest } from "../guest.js";

/** @import { SpecNode } from "./spec.js" */

const TIMEOUT_MS = 30_000;

/**
 * The id of the last resource created under each path, used to prefill path parameters.
 * @type {Map<string, string>}
 */
const createdIds = new Map();

/** @param {SpecNode} route */
export function tryItForm(route) {
  /** @type {SpecNode[]} */
  const parameters = route.parameters;
  const fields = parameters.map(({ name, required, schema }) => {
    const input = element("input", { name, autocomplete: "off", spellcheck: "false" });
    input.required = Boolean(required);
    if (required)
      input.value =
        createdIds.get(route.path.split(`/{${name}}`)[0]) ?? (schema.examples ?? schema.enum)?.[0] ?? "";
    return element("label", {}, name, input);
  });
  if (route.requestBody) {
    const example = JSON.stringify(route.requestBody.content["application/json"]?.example ?? {}, null, 2);
    const body = element("textarea", { name: "body", rows: "5", spellcheck: "false" }, example);
    fields.push(element("label", { class: "whole" }, "Body", body));
  }
  const button = element("button", { class: "button primary" }, "Send as a guest");
  const status = element("output");
  const shown = element("pre", { class: "whole", tabindex: "0" });
  const form = element(
    "form",
    { class: "try-it" },
    ...fields,
    element("div", { class: "whole" }, button, status),
    shown,
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    const answer = await call(route, new FormData(form)).catch((error) => ({
      status: `No answer: ${error.message}`,
      text: "",
    }));
    status.value = answer.status;
    shown.textContent = answer.text;
    button.disabled = false;
  };
  return form;
}

/** @param {SpecNode} route @param {FormData} values */
async function call(route, values) {
  const { token } = await ensureGuest();
  const headers = new Headers({ Authorization: `Bearer ${token}`, "Content-Type": "application/json" });
  const query = new URLSearchParams();
  let path = route.path;
  for (const { name, in: place } of route.parameters) {
    const value = String(values.get(name));
    if (place === "path") path = path.replace(`{${name}}`, encodeURIComponent(value));
    else if (value) (place === "query" ? query : headers).set(name, value);
  }
  const request = { method: route.method, headers, body: values.get("body") };
  const response = await fetch(`${path}?${query}`, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 401) forgetGuest(token);
  const [status, text] = [`${response.status} ${response.statusText}`, await response.text()];
  if (!response.headers.get("Content-Type")?.startsWith("application/json")) return { status, text };
  const answer = JSON.parse(text);
  const id = answer.id ?? answer.board?.id;
  if (response.status === 201 && id) createdIds.set(route.path, String(id));
  return { status, text: JSON.stringify(answer, null, 2) };
}
