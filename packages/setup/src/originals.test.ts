import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SetupChanges } from "./changes.ts";
import { fromExcerpts, toExcerpts } from "./excerpts.ts";
import { keepOriginal, restoreOriginals } from "./originals.ts";

const TOKEN = `ghp_${"aB3dE6gH9".repeat(4)}`;

async function setUp() {
  const repo = tempRepo();
  const changes = new SetupChanges(await findRepo(repo.dir));
  const rewrite = (before, after) => {
    repo.write({ "a.json": after });
    keepOriginal(changes, join(repo.dir, "a.json"), before);
  };
  const stored = () => repo.run("grep", ["-rh", "", ".git/whytrail"]).stdout;
  return { repo, changes, rewrite, stored };
}

test("a text that was added to and laid out anew comes back from its white space alone", () => {
  const word = fc.constantFrom("key", "k3y", "{", "}", '"', ",", "\xe8");
  const space = fc.constantFrom(" ", "\r\n", "\n\t");
  const parts = fc.array(fc.tuple(word, space, space, fc.array(word, { maxLength: 2 })));
  fc.assert(
    fc.property(parts, (all) => {
      const before = all.map(([kept, gap]) => kept + gap).join("");
      const after = all.map(([kept, , gap, added]) => [kept, ...added].join(gap) + gap).join("");
      const excerpts = toExcerpts(before, after);
      expect(fromExcerpts(excerpts, after)).toBe(before);
      expect(excerpts.filter((part) => typeof part === "string").join("")).toMatch(/^\s*$/);
    }),
    { seed: 1 },
  );
});

test("a file that was rewritten twice comes back as it first was, and no word of it is stored", async () => {
  const { repo, changes, rewrite, stored } = await setUp();
  const versions = ['{"pin":"tulip"}', '{ "pin": "tulip", "a": 1 }', '{\n"b": 2, "pin": "tulip", "a": 1}'];
  rewrite(versions[0], versions[1]);
  rewrite(versions[1], versions[2]);
  expect(stored()).not.toMatch(/pin|tulip/);
  restoreOriginals(changes);
  expect([repo.read("a.json"), stored()]).toEqual([versions[0], ""]);
});

test.each([
  ["plain", true],
  [TOKEN, false],
])("a respelled file is kept whole only without a secret (%#)", async (value, isKept) => {
  const { repo, changes, rewrite, stored } = await setUp();
  const [before, after] = [`["\\u0041", "${value}"]`, `["A", "${value}"]`];
  rewrite(before, after);
  expect(stored()).not.toContain(TOKEN);
  restoreOriginals(changes);
  expect(repo.read("a.json")).toBe(isKept ? before : after);
});

test("what version 2 stored still gives the file back, unless that was edited", async () => {
  const { repo, changes } = await setUp();
  const fixture = fileURLToPath(new URL("fixtures/originals-v2", import.meta.url));
  for (const [now, expected] of [
    ['{ "a": 1, "b": 2 }', '{"a":\t1}'],
    ['{ "a": 3, "b": 2 }', '{ "a": 3, "b": 2 }'],
  ]) {
    cpSync(fixture, join(repo.dir, ".git/whytrail/originals"), { recursive: true });
    repo.write({ "a.json": now });
    restoreOriginals(changes);
    expect(repo.read("a.json")).toBe(expected);
  }
});
