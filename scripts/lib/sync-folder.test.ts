import { statSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { syncFolder } from "./sync-folder.mjs";

test("replaces what differs, removes what is stale and leaves the rest untouched", () => {
  const folder = tempRepo();
  folder.write({ "new/same": "1", "new/a/changed": "2", "new/b/was-a-file": "3" });
  folder.write({ "old/same": "1", "old/a/changed": "0", "old/a/stale": "0", "old/b": "0" });
  const before = statSync(join(folder.dir, "old/same")).ino;

  syncFolder(join(folder.dir, "new"), join(folder.dir, "old"));

  expect([folder.read("old/a/changed"), folder.read("old/b/was-a-file")]).toEqual(["2", "3"]);
  expect(folder.has("old/a/stale")).toBe(false);
  expect(statSync(join(folder.dir, "old/same")).ino).toBe(before);
});
