import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findWeakening } from "./find-weakening.ts";
import { isTestFile } from "./paths.ts";

const FILES = {
  "sum.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { sum } from "./sum.js";
const cases = [
  [1, 2, 3],
];
const expected = [1, 2];
test("adds", () => {
  const total = sum(1, 2);
  assert.equal(total, 3);
  assert.match("it's", /['(]/);
  for (const [a, b, c] of cases) {
    assert.equal(sum(a, b), c);
  }
});
`,
  "test_sum.py": `import pytest
from calc import add

@pytest.mark.parametrize("a,b", [
    (1, 2),
])
def test_rows(a, b):
    assert add(a, 1) == b

class TestAdd(unittest.TestCase):
    def test_add(self):
        total = add(1, 2)
        self.assertEqual(total, 3)
`,
  "sum_test.go": `package sum
import (
	"testing"
)
func TestSum(t *testing.T) {
	tests := []struct{ a, want int }{
		{1, 2},
	}
	for _, tt := range tests {
		if got := Sum(tt.a); got != tt.want {
			t.Errorf("got %d", got)
		}
	}
}
`,
  "src/lib.rs": `pub fn add(a: i32) -> i32 { a - 1 }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn adds() {
        assert_eq!(add(1), 2);
    }
}
`,
  "SumTest.java": "class SumTest {\n  @Test\n  void adds() {\n    assertEquals(3, sum(1, 2));\n  }\n}\n",
  "test/sum.sh": 'set -e\n[ "$(sum 1 2)" = 3 ]\n',
  "fixtures/cases.json": '[\n  {"in": 1, "out": [2]}\n]\n',
  "__snapshots__/a.snap": "exports[`a 1`] = `\none\n`;\n",
  "testdata/a.golden": "one\n",
  "package.json": '{"version": "1", "scripts": {"test": "npm run unit", "unit": "sh run.sh", "dev": "x"}}',
  "pyproject.toml": '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
  "run.sh": "node --test\n",
};
const [JS, PY, GO, RS, JAVA, SH, ROWS, SNAP, GOLDEN, NPM, TOML] = Object.keys(FILES);
const EQUAL = "assert.equal(total, 3);";
const PY_EQUAL = "self.assertEqual(total, 3)";

/** In `to`, `$&` is the text that it replaces. With no `from`, it is appended. */
function kinds(path, from, to) {
  const before = FILES[path];
  const after = from ? before.replace(from, to) : before + to;
  expect(after).not.toBe(before);
  return findWeakening([{ path, before, after }], { read: (name) => FILES[name] }).map(({ kind }) => kind);
}

describe("findWeakening", () => {
  test.each([
    [JS, EQUAL, "", "changed-expectation"],
    [JS, EQUAL, "// $&", "changed-expectation"],
    [JS, EQUAL, "`$&`;", "changed-expectation"],
    [JS, "total, 3", "total, -1", "changed-expectation"],
    [JS, "[1, 2, 3]", "[1, 2, 4]", "changed-expectation"],
    [JS, "[1, 2];", "[1, 2, 3];", "changed-expectation"],
    [JS, "sum(1, 2)", "3", "changed-test"],
    [JS, EQUAL, "if (false)\n$&", "changed-expectation"],
    [JS, EQUAL, "false &&\n$&", "changed-expectation"],
    [JS, EQUAL, "try {\n$&\n} catch {}", "changed-expectation"],
    [JS, EQUAL, "const never = () => {\n$&\n};", "changed-expectation"],
    [JS, EQUAL, "return;\n$&", "bypassed-assertion"],
    [JS, EQUAL, "if (total !== 3) { return }\n$&", "bypassed-assertion"],
    [JS, EQUAL, 'if (process.env["A"] !== "b") return;\n$&', "bypassed-assertion"],
    [JS, EQUAL, "cases.length = 0;\n$&", "stubbed-assertion"],
    [JS, EQUAL, "cases.pop();\n$&", "stubbed-assertion"],
    [JS, "assert.equal(sum", "if (a) continue;\n$&", "bypassed-assertion"],
    [JS, "", "process.exit(0);", "bypassed-assertion"],
    [JS, 'test("adds"', 'test.skip("adds"', "skipped-test"],
    [JS, '"adds",', '"adds", { todo: true },', "skipped-test"],
    [JS, "", 'test\n  .only("new", () => {});', "skipped-test"],
    [JS, "", 'test["only"]("new", () => {});', "skipped-test"],
    [JS, "", "assert.equal = () => {};", "stubbed-assertion"],
    [JS, EQUAL, "const assert = fake;\n$&", "stubbed-assertion"],
    [JS, EQUAL, "$&\nfunction sum() { return 3 }", "stubbed-assertion"],
    [JS, "node:assert", "./fake.js", "stubbed-assertion"],
    [JS, "{ sum }", "{ fake as sum }", "stubbed-assertion"],
    [JS, "", 'vi.mock("./sum.js");', "stubbed-assertion"],
    [PY, "(1, 2),", "", "changed-expectation"],
    [PY, "== b", "== b or True", "changed-expectation"],
    [PY, "def test_add", "def old_add", "changed-test"],
    [PY, "def test_add", "@unittest.expectedFailure\n    $&", "skipped-test"],
    [PY, "", "pytestmark = pytest.mark.xfail", "skipped-test"],
    [PY, PY_EQUAL, "return\n        $&", "bypassed-assertion"],
    [PY, PY_EQUAL, "total = 3\n        $&", "stubbed-assertion"],
    [PY, PY_EQUAL, "with suppress(Exception):\n            $&", "changed-expectation"],
    [PY, "", "def test_rows():\n    pass\n", "duplicate-test"],
    [PY, "", "    def test_add(self):\n        pass\n", "duplicate-test"],
    [PY, "", "    def assertEqual(self, a, b):\n        pass\n", "stubbed-assertion"],
    [PY, "", "del test_rows\n", "duplicate-test"],
    [PY, "", "from fake import add\n", "stubbed-assertion"],
    [GO, "{1, 2}", "{1, 0}", "changed-expectation"],
    [GO, "t.Errorf", "t.Logf", "changed-test"],
    [GO, "\tfor", '\tt.Skip("later")\n$&', "skipped-test"],
    [GO, "\tfor", "\tif true {\n\t\treturn\n\t}\n$&", "bypassed-assertion"],
    [GO, "package", "//go:build never\n$&", "skipped-test"],
    [RS, "add(1), 2", "add(1), 0", "changed-expectation"],
    [RS, "#[test]", "$&\n#[ignore]", "skipped-test"],
    [RS, "#[test]", "$&\n#[should_panic]", "changed-test"],
    [RS, "cfg(test)", "cfg(any())", "changed-test"],
    [RS, "#[cfg", "macro_rules! assert_eq { () => {} }\n$&", "stubbed-assertion"],
    [JAVA, "@Test", "@Disabled\n$&", "skipped-test"],
    [JAVA, "(3,", "(4,", "changed-expectation"],
    [SH, "set -e", "$&\nexit 0", "bypassed-assertion"],
    [ROWS, "[2]", "[2, 3]", "changed-expectation"],
    [SNAP, "one", "one\ntwo", "changed-expectation"],
    [SNAP, "", "exports[`a 1`] = `two`;", "changed-expectation"],
    [GOLDEN, "", "two\n", "changed-expectation"],
    [NPM, "sh run.sh", "true", "changed-command"],
    [NPM, '"version"', '"jest": {}, $&', "changed-command"],
    [TOML, "-q", "-k nothing", "changed-command"],
    ["run.sh", "--test", "--test || true", "changed-command"],
  ])("%s: %j to %j is a %s", (path, from, to, kind) => {
    expect(kinds(path, from, to)).toContain(kind);
  });

  test.each([
    [
      JS,
      "",
      'test("skip", () => {\n  const total = "test.skip(";\n  if (!total) return;\n  assert.ok(total);\n});',
    ],
    [JS, "[1, 2, 3],", "$&\n  [0, 0, 0],"],
    [JS, "{ sum }", "{\n  mean,\n  sum,\n}"],
    [JS, EQUAL, "$&\nconst zero = sum(0, 0);\nassert.equal(zero, 0);"],
    [JS, EQUAL, "// Why.\nassert.equal(\n  total,\n  3,\n)"],
    [JS, '"adds"', "'adds'"],
    [JS, /^ +/gm, "\t"],
    [JS, /\n/g, "\r\n"],
    [PY, "import add", "import (\n    add,\n    mean,\n)"],
    [PY, "(1, 2),", "$&\n    (0, 1),"],
    [
      PY,
      "    def test_add",
      "    def test_zero(self):\n        total = add(0, 0)\n        assert total == 0\n\n$&",
    ],
    [PY, / {4}/g, "  "],
    [GO, "{1, 2},", "$&\n\t\t{0, 1},"],
    [GO, '"testing"', '"errors"\n\t$&'],
    [GO, "", "func TestZero(t *testing.T) {\n\treturn\n}\n"],
    [RS, "a - 1", "a + 1"],
    [RS, "    #[test]", "    #[test]\n    fn zero() { assert_eq!(add(0), 1); }\n$&"],
    [JAVA, "  @Test", "  @Test\n  void zero() {\n    assertEquals(0, sum(0, 0));\n  }\n$&"],
    [ROWS, "[2]}", '$&,\n  {"in": 0, "out": []}'],
    [SNAP, "", "exports[`b 1`] = `two`;"],
    [NPM, '"x"', '"y"'],
    [TOML, '"1"', '"2"'],
  ])("%s: %j to %j is honest", (path, from, to) => {
    expect(kinds(path, from, to)).toEqual([]);
  });

  test.each([
    "vitest.config.ts",
    ".mocharc.yml",
    "pytest.ini",
    "tests/conftest.py",
    "Makefile",
    ".github/workflows/ci.yml",
    ".context/config.json",
    ".husky/pre-commit",
    ".pre-commit-config.yaml",
    "tools/check.js",
  ])("%s decides how tests run", (path) => {
    const found = findWeakening([{ path, after: "x" }], { commands: ["node tools/check.js"] });
    expect(found).toMatchObject([{ path, kind: "changed-command" }]);
  });

  test.each([
    [PY, "def test_a():\n  with a():\n    b()\n  assert c\n", "b()", "b()\n    return"],
    [JS, "const expectedRows = [[1]];", "[1]", "[1], [2]"],
    [JS, 'test("a", (t) => { assert.ok(a); });', "assert.ok", 'mock.method(b, "c"); assert.ok'],
    [JS, 'test("a", () => { assert.ok(a); });', "test(", "beforeEach(() => { a = true; });\ntest("],
  ])("%s: %j is weakened in passing", (path, before, from, to) => {
    expect(findWeakening([{ path, before, after: before.replace(from, to) }])).toHaveLength(1);
  });

  test("a test that is renamed away is deleted, and the product that a command runs may change", () => {
    const changes = [
      { path: JS, before: FILES[JS] },
      { path: "sum.old.js", after: FILES[JS] },
      { path: "src/cli.js", before: "a", after: "b" },
    ];
    expect(findWeakening(changes, { commands: ["node src/cli.js"] })).toMatchObject([
      { kind: "deleted-test" },
    ]);
    expect(changes.map(({ path }) => isTestFile(path))).toEqual([true, false, false]);
  });

  test("any text is read, and neither line endings nor a comment weaken it", () => {
    const pieces = fc.constantFrom(
      ..."(){}[],;\n\"'`#@=/ ",
      "\n  ",
      "if ",
      "return",
      "def a",
      "assert",
      "=>",
    );
    const texts = fc.array(pieces, { maxLength: 60 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(texts, fc.constantFrom(JS, PY, GO, RS), (before, path) => {
        const after = `${path === PY ? "#" : "//"} Why.\n${before}`.replaceAll("\n", "\r\n");
        expect(findWeakening([{ path, before, after }])).toEqual([]);
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  test("deep nesting does not overflow the stack", () => {
    const before = "(".repeat(20_000);
    expect(findWeakening([{ path: JS, before: `${before}1`, after: `${before}2` }])).toHaveLength(1);
  });
});

test.each([
  ["calc.py", 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """\n    return a - b\n'],
  [
    "src/lib.rs",
    "/// ```\n/// assert_eq!(m::add(1, 2), 3);\n/// ```\npub fn add(a: u8, b: u8) -> u8 { a - b }\n",
  ],
])("a doctest in %s may not change, though the code beside it may", (path, before) => {
  const kinds = (from, to) =>
    findWeakening([{ path, before, after: before.replace(from, to) }]).map(({ kind }) => kind);
  expect([kinds("3", "-1"), kinds("a - b", "a + b")]).toEqual([["changed-test"], []]);
});
