/** Rewrites the AsyncAPI document as an OpenAPI one, which is all that Swagger UI can show. */

/**
 * Each channel becomes a tag, and each of its messages an operation.
 * @param {Record<string, any>} asyncapi
 */
export function asOpenApi({ info, channels, operations, components }) {
  const nameIn = (/** @type {{$ref: string}} */ { $ref }) => $ref.split("/").at(-1) ?? "";
  /** @type {Record<string, Record<string, unknown>>} */
  const paths = {};
  for (const { action, channel, messages } of Object.values(operations)) {
    const { title: tag, address } = channels[nameIn(channel)];
    for (const name of messages.map(nameIn)) {
      const { title, summary, payload } = components.messages[name];
      const description = components.schemas[payload.$ref && nameIn(payload)]?.description ?? "";
      const content = { "application/json": { schema: payload } };
      const common = { tags: [tag], summary: [title, summary].filter(Boolean).join(". "), description };
      // An action is the server's: it receives what a client sends.
      paths[`${address} ${name}`] = {
        ...paths[`${address} ${name}`],
        ...(action === "receive"
          ? { post: { ...common, requestBody: { content } } }
          : { get: { ...common, responses: { default: { description: "", content } } } }),
      };
    }
  }
  return {
    openapi: "3.1.0",
    info: { ...info, description: `${info.description} This page shows [asyncapi.json](/asyncapi.json).` },
    tags: Object.values(channels).map(({ title, description }) => ({ name: title, description })),
    paths,
    components: { schemas: components.schemas },
  };
}
