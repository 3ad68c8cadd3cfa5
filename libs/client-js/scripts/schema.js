/** The TypeScript types of what crosses the wire, from the OpenAPI and AsyncAPI documents. */

import { compile } from "json-schema-to-typescript";

const BANNER = "/** Generated from the OpenAPI and AsyncAPI documents by `npm run generate`. Do not edit. */";
// The routes that the client has a method for, apart from each game's own.
const OPERATIONS = `createGuest createAccount createSession changePassword readMe eraseMe exportMyData report
  listKinds listMyGames readRecord readWinRates readLeaderboard readBoardTotals readGameBoard`.split(/\s+/);

export function schemaTypes({ openapi, asyncapi }) {
  const operations = Object.values(openapi.paths).flatMap(Object.values);
  const games = {};
  const used = operations.filter(({ operationId }) => OPERATIONS.includes(operationId));
  for (const [path, { post }] of Object.entries(openapi.paths)) {
    const [, root, kind] = /^(\/api\/v1\/games\/(\w+))\/\{id\}\/commands$/.exec(path) ?? [];
    if (!kind) continue;
    const snapshot = answerOf(post);
    const { title, properties } = openapi.components.schemas[nameOf(snapshot)];
    games[kind] = record({
      options: bodyOf(openapi.paths[root].post),
      command: { ...bodyOf(post), title: title.replace(/Snapshot$/, "Command") },
      view: properties.view,
      snapshot,
    });
    used.push(...["", "/{id}/events", "/{id}/exits"].map((rest) => openapi.paths[root + rest].get));
  }
  const frames = (operation) => ({
    anyOf: asyncapi.operations[operation].messages.map(
      (message) => asyncapi.components.messages[nameOf(message)].payload,
    ),
  });
  const bodies = used.flatMap((each) => [bodyOf(each), answerOf(each)]).filter(Boolean);
  const schemas = Object.entries({ ...asyncapi.components.schemas, ...openapi.components.schemas });
  const named = schemas.map(([name, schema]) => [name, { ...schema, title: name.replace("-", "") }]);
  const root = {
    ...record({
      games: { ...record(games), title: "BuiltInGames" },
      sent: { ...frames("receiveOnApi"), title: "ClientFrame" },
      received: { ...frames("sendOnApi"), title: "ServerFrame" },
      bodies: { anyOf: [...bodies, { $ref: "#/components/schemas/ErrorBody" }] },
    }),
    components: { schemas: Object.fromEntries(named) },
  };
  return compile(JSON.parse(JSON.stringify(root, simplified)), "Protocol", {
    bannerComment: BANNER,
    ignoreMinAndMaxItems: true,
    style: { printWidth: 110, bracketSpacing: true },
  });
}

/** The generator would give a reference that has a default or a description a second, numbered name. */
function simplified(_, node) {
  if (node?.$ref) return { $ref: node.$ref };
  return node?.oneOf ? { title: node.title, anyOf: node.oneOf } : node;
}

const nameOf = ({ $ref }) => $ref.split("/").at(-1);
const jsonOf = (part) => part?.content?.["application/json"]?.schema;
const bodyOf = (operation) => jsonOf(operation.requestBody);
const answerOf = ({ responses }) => jsonOf(responses[200] ?? responses[201] ?? responses[202]);
const record = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
