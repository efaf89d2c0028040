import { NODE_BUG } from "@whytrail/testing";
import { expect, test } from "vitest";
import { shop } from "../fixtures/shop.ts";
import { skippedVersions } from "./skip-tests.ts";

test.each([
  ["a.test.ts", "it('isn\\'t', f); it('other', f)", "isn't", ["it.skip('isn\\'t', f); it('other', f)"]],
  [
    "a.test.js",
    'test("a", f); test("a", g)',
    "a",
    ['test.skip("a", f); test("a", g)', 'test("a", f); test.skip("a", g)'],
  ],
  ["a.test.js", 'it.each(rows)("a", f); t.test("a", f); it("a" + n, f)', "a", []],
  [
    "test_a.py",
    "async def test_a(): 1\ndef test_ab(): 1",
    "test_a",
    ["async def _test_a(): 1\ndef test_ab(): 1"],
  ],
  ["test_a.py", "def test_a(row): 1", "test_a[1]", []],
  ["a_test.go", "func TestA(t *testing.T) {}", "TestA", ["func _TestA(t *testing.T) {}"]],
  ["a_test.go", "func TestA(t *testing.T) {}", "TestA/row", []],
  [
    "lib.rs",
    "fn a() {}\n#[test]\n#[should_panic]\nfn a() {}",
    "a",
    ["fn a() {}\n#[test] #[ignore]\n#[should_panic]\nfn a() {}"],
  ],
])("skips a test in %s: %j", (path, text, name, versions) => {
  expect(skippedVersions(path, text, name)).toEqual(versions);
});

test.each([
  [3, "failed"],
  [5, "verified"],
])("an old failure ends its file before a test that wants %i: the fix is %s", async (total, state) => {
  const files = {
    ...NODE_BUG.files,
    ".context/config.json": JSON.stringify({
      commands: { test: `node --test ${NODE_BUG.testFile}; node api/all.test.mjs` },
    }),
    "api/all.test.mjs": `import { total } from "../${NODE_BUG.source}";
let pass = 0;
function it(name, holds) {
  if (holds()) return pass++;
  console.log("not ok 1 - " + name + "\\n# tests " + (pass + 1) + "\\n# pass " + pass + "\\n# fail 1");
  process.exit(1);
}
it.skip = () => {};
it("an old failure", () => false);
it("a later test", () => total([2, 3]) === ${total});
`,
  };
  const answers = state === "failed" ? ["reject", "diagnosis"] : ["skip"];
  const { attempts } = await shop({}, { ...NODE_BUG, files }).debug({ pr: false }, "fix", ...answers);
  expect(attempts).toMatchObject([{ state, suite_verdict: "failed-before" }]);
});
