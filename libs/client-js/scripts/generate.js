/**
 * Writes types/: schema.d.ts from the specifications, and the other declarations from the JSDoc in src/.
 * With --check it writes nothing, and fails if any of them is stale. A folder may be named in place of
 * types/.
 */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { schemaTypes } from "./schema.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const folder = positionals[0] ?? here("../types");
const python = process.env.PARLOUR_PYTHON ?? here("../../../.venv/bin/python");

/** Makes a file hold this text, or removes it if there is none. */
function settle(name, text) {
  const file = join(folder, name);
  if (text === (existsSync(file) ? readFileSync(file, "utf8") : undefined)) return;
  if (values.check) {
    console.error(`${file} is stale. Run: npm run generate`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(file);
  else writeFileSync(file, text);
}

const documents = execFileSync(python, ["-m", "parlour_gateway.specs"], { maxBuffer: 2 ** 26 });
settle("schema.d.ts", await schemaTypes(JSON.parse(documents)));

const emitted = mkdtempSync(join(tmpdir(), "parlour-types-"));
const tsc = here("../../../node_modules/.bin/tsc");
if (spawnSync(tsc, ["--project", here(".."), "--outDir", emitted], { stdio: "inherit" }).status === 0) {
  const names = readdirSync(emitted);
  for (const name of names) settle(name, readFileSync(join(emitted, name), "utf8"));
  for (const name of readdirSync(folder)) if (![...names, "schema.d.ts"].includes(name)) settle(name);
} else {
  console.error("The declarations were not generated, because tsc failed.");
  process.exitCode = 1;
}
rmSync(emitted, { recursive: true });
