import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "./command-list.ts";

test("the manual lists every command", () => {
  const page = readFileSync(join(import.meta.dirname, "../../../docs/commands.md"), "utf8");
  const listed = [...page.matchAll(/`([a-z-]+)[ `]/g)].map(([, name]) => name);
  expect(
    Object.values(COMMANDS)
      .flatMap(Object.keys)
      .filter((name) => !listed.includes(name)),
  ).toEqual([]);
});
