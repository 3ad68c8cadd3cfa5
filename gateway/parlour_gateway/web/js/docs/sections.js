/**
 * Turns the OpenAPI and AsyncAPI documents into sections of entries: routes by tag, and messages by channel.
 */

import { element } from "../dom.js";
import { aside, collapsible, prose, withHeading } from "./components.js";
import { row, schemaRows } from "./schema.js";
import { tryItForm } from "./try-it.js";

/** @import { SpecNode, Spec } from "./spec.js" */
/**
 * @typedef {{id: string, verb: string, name: string, summary: string, keywords: string[], content: () => Node[]}} Entry
 */
/** @typedef {{title: string, about: string, entries: Entry[]}} Section */

/** @param {Spec} spec @returns {Section[]} */
export function routeSections(spec) {
  /** @type {SpecNode[]} */
  const routes = Object.entries(spec.root.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, route]) => ({ ...route, path, method: method.toUpperCase() })),
  );
  return spec.root.tags.map((/** @type {SpecNode} */ tag) => ({
    title: tag.name,
    about: "",
    entries: routes
      .filter((route) => route.tags.includes(tag.name))
      .map((route) => ({
        id: route.operationId,
        verb: route.method,
        name: route.path,
        summary: route.summary,
        keywords: spec.keywords(route),
        content: () => describe(spec, route),
      })),
  }));
}

/** @param {Spec} spec @returns {Section[]} */
export function channelSections(spec) {
  return Object.entries(spec.root.channels).map(([key, channel]) => ({
    title: channel.title,
    about: `At \`${channel.address}\`. ${channel.description}`,
    entries: Object.values(spec.root.operations)
      .filter((operation) => operation.channel.$ref === `#/channels/${key}`)
      .flatMap(({ action, messages }) =>
        messages.map((/** @type {SpecNode} */ reference) => {
          const message = spec.resolve(reference);
          return {
            id: `${key}-${reference.$ref.split("/").at(-1)}`,
            // AsyncAPI actions are from the server's point of view, and this page takes the client's.
            verb: action === "receive" ? "SEND" : "HEAR",
            name: message.title,
            summary: message.summary ?? "",
            keywords: spec.keywords(message),
            content: () => [
              ...schemaRows(spec, message.payload),
              ...withHeading("Headers", message.headers ? schemaRows(spec, message.headers) : []),
            ],
          };
        }),
      ),
  }));
}

/** @param {Spec} spec @param {SpecNode} route */
function describe(spec, route) {
  /** @type {string[]} */
  const tokens = route.security.map((/** @type {SpecNode} */ way) => Object.keys(way)[0] ?? "none");
  const parameters = route.parameters.map((/** @type {SpecNode} */ each) =>
    row(spec, each.name, each.schema, `${each.required ? "" : "optional, "}in the ${each.in}`),
  );
  const answers = Object.entries(route.responses).map(([status, answer]) => {
    const { description, content } = spec.resolve(answer);
    const code = element("code", {}, status);
    return content && !answer.$ref
      ? collapsible([code, aside(description)], () => bodies(spec, content), { class: "row" })
      : element("div", { class: "row" }, code, aside(description.replaceAll("`", "")));
  });
  const isOpenToGuests = !tokens.length || tokens.includes("guest");
  return [
    prose(route.description),
    prose(`Token: ${tokens.join(" or ") || "none"}.`),
    ...withHeading("Parameters", parameters),
    ...withHeading("Body", bodies(spec, route.requestBody?.content ?? {})),
    ...withHeading("Answers", answers),
    ...withHeading("Try it", isOpenToGuests ? [tryItForm(route)] : []),
  ];
}

/** @param {Spec} spec @param {SpecNode} content */
function bodies(spec, content) {
  return Object.entries(content).flatMap(([media, { schema }]) => [
    aside(media),
    ...schemaRows(spec, schema),
  ]);
}
