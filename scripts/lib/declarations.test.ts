import { expect, test } from "vitest";
import { linkDeclarations } from "./declarations.mjs";

const packages = new Map([["@x/store", "store/index.ts"]]);
const link = (entry) =>
  linkDeclarations(
    new Map([
      ["api/index.ts", entry],
      [
        "store/index.ts",
        'export { open } from "./db.ts";\nexport { get as read } from "./get.ts";\nexport * from "./types.ts";',
      ],
      ["store/db.ts", 'import type { Db } from "drizzle-orm";\nexport declare function open(): Db;'],
      ["store/get.ts", 'export declare function get(): import("./types.ts").Row;'],
      ["store/types.ts", 'import * as z from "zod/mini";\nexport interface Row {\n}'],
    ]),
    "api/index.ts",
    packages,
  );

test("points names past index files, and leaves out what they do not need", () => {
  const { kept, external } = link('export { read, type Row } from "@x/store";');
  expect(kept.get("api/index.ts")).toBe(
    'export { get as read } from "../store/get.js";\nexport type { Row } from "../store/types.js";',
  );
  expect(kept.get("store/get.ts")).toContain('import("./types.js").Row');
  expect([...kept.keys()]).toEqual(["api/index.ts", "store/get.ts", "store/types.ts"]);
  expect([...external]).toEqual(["zod/mini"]);
});

test("reports a dependency that an exported name exposes", () => {
  expect([...link('export { open } from "@x/store";').external]).toEqual(["drizzle-orm"]);
});

test("fails on a file that tsc did not write", () => {
  expect(() => link('export { a } from "./gone.ts";')).toThrow("api/gone.ts");
});
