import assert from "node:assert/strict";
import { test } from "node:test";
import { applyPatch } from "./node_modules/parlour-client/src/patches.js";

test("members and items are added, replaced and removed in order", () => {
  const document = { "a/b": { "~1": 1 }, list: [1, 2, 3], gone: 0 };
  applyPatch(document, [
    { op: "replace", path: "/a~1b/~01", value: null },
    { op: "remove", path: "/list/0" },
    { op: "add", path: "/list/1", value: [9] },
    { op: "add", path: "/list/-", value: 4 },
    { op: "replace", path: "/list/0", value: 7 },
    { op: "remove", path: "/gone" },
    { op: "add", path: "/", value: "no name" },
  ]);
  assert.deepEqual(document, { "a/b": { "~1": null }, list: [7, [9], 3, 4], "": "no name" });
});

test("__proto__ is only data, even in a copy", () => {
  const document = {};
  applyPatch(document, [
    { op: "add", path: "/__proto__", value: {} },
    { op: "add", path: "/__proto__/score", value: 1 },
  ]);
  assert.equal(JSON.stringify(structuredClone(document)), '{"__proto__":{"score":1}}');
  assert.deepEqual([document.score, {}.score], [undefined, undefined]);
});

test("an operation that does not fit is refused", () => {
  const misfits = {
    add: ["/__proto__/x", "/constructor/prototype/x", "/list/2", "/list/01", "/list/0/x", "", "list"],
    replace: ["/toString", "/list/length", "/list/1", "/list/-"],
    remove: ["/missing"],
    move: ["/list"],
  };
  for (const [op, paths] of Object.entries(misfits)) {
    for (const path of paths)
      assert.throws(() => applyPatch({ list: [1] }, [{ op, path, value: 1 }]), /cannot/);
  }
  assert.equal({}.x, undefined);
});
