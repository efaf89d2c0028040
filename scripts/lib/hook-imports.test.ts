import { expect, test } from "vitest";
import { forbiddenInHook } from "./hook-imports.mjs";

test.each([
  ["hooks/src/main.ts", true],
  ["packages/capture/src/seal/hooks/pre-commit.ts", true],
  ["node_modules/zod/v4/mini/schemas.js", true],
  ["node_modules/zod/v4/core/core.js", true],
  ["node_modules/zod/v4/classic/schemas.js", false],
  ["packages/search/src/index.ts", false],
  ["packages/meaning/src/index.ts", false],
  ["packages/history/node_modules/yaml/dist/index.js", false],
])("file %s allowed in a hook: %s", (path, allowed) => {
  const output = { inputs: { [path]: { bytesInOutput: 1 } }, imports: [] };
  expect(forbiddenInHook(output)).toEqual(allowed ? [] : [path]);
});

test("a hook may load Node's own modules, except those for the network", () => {
  const imports = ["node:fs", "node:https", "net", "node:dns/promises", "better-sqlite3"].map((path) => ({
    path,
  }));
  expect(forbiddenInHook({ inputs: {}, imports })).toEqual([
    "node:https",
    "net",
    "node:dns/promises",
    "better-sqlite3",
  ]);
});
