import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { projectCommands } from "./detect.ts";
import { commandForTest } from "./one-test.ts";
import { scriptsRunBy } from "./scripts.ts";

const sandbox = createSandbox();
afterAll(sandbox.remove);

function folder(files) {
  const root = mkdtempSync(join(sandbox.dir, "p"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}
const npm = (scripts, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }) });
const JEST = npm({ test: "jest" });
const PYTHON = process.platform === "win32" ? "python" : "python3";
const UNITTEST = { "tests/test_a.py": "import unittest\n" };

test.each([
  [
    { ...npm({ test: "x", lint: "y", "type-check": "z" }), "package-lock.json": "" },
    { setup: "npm ci", test: "npm test", lint: "npm run lint", typecheck: "npm run type-check" },
  ],
  [npm({ test: 'echo "Error: no test specified" && exit 1' }), { setup: "npm install --no-package-lock" }],
  [
    { ...JEST, "pnpm-lock.yaml": "" },
    { setup: "pnpm install --frozen-lockfile", test: "pnpm test" },
  ],
  [npm({ test: "x" }, { packageManager: "yarn@4.1.0" }), { setup: "yarn install", test: "yarn test" }],
  [
    { ...JEST, "bun.lock": "" },
    { setup: "bun install --frozen-lockfile", test: "bun run test" },
  ],
  [UNITTEST, { test: `${PYTHON} -m unittest discover -s tests` }],
  [{ ...UNITTEST, "tests/__init__.py": "" }, { test: `${PYTHON} -m unittest` }],
  [{ "test_a.py": "def test_a(): pass\n" }, { test: `${PYTHON} -m pytest` }],
  [{ "pytest.ini": "", ".venv/bin/python": "" }, { test: ".venv/bin/python -m pytest" }],
  [{ "Cargo.toml": "" }, { test: "cargo test --no-fail-fast", typecheck: "cargo check" }],
  [{ "go.mod": "" }, { test: "go test -v -count=1 ./...", lint: "go vet ./..." }],
  [
    { Makefile: ".PHONY: test\r\ntest := 1\r\nlint check: all\r\n" },
    { test: "make check", lint: "make lint" },
  ],
  [{ "package.json": "{ torn", tests: "a file" }, {}],
])("detects %j", (files, commands) => {
  expect(projectCommands(folder(files), {})).toEqual(commands);
});

test("reads a manifest however it was saved", () => {
  for (const encoding of ["utf8", "utf16le"] as const) {
    const root = folder({ "package.json": Buffer.from(`\ufeff${JEST["package.json"]}\r\n`, encoding) });
    expect(projectCommands(root, {}).test).toBe("npm test");
  }
});

test("the config comes first, and can turn a command off", () => {
  expect(projectCommands(folder(JEST), { commands: { test: "./check", setup: "" } })).toEqual({
    test: "./check",
  });
});

test.each([
  [
    npm({ test: "node --import tsx --test test/*.ts" }),
    "test/a b.ts",
    'node --test --import tsx "test/a b.ts"',
  ],
  [
    npm({ test: "npm run unit", unit: "TZ=UTC vitest --coverage -c u.ts" }),
    "a.test.ts",
    "TZ=UTC npx --no-install vitest run -c u.ts a.test.ts",
  ],
  [JEST, "--a.js", "npx --no-install jest --runTestsByPath ./--a.js"],
  [
    npm({ test: "tsc && mocha -r ts-node/register test" }),
    "test\\a.ts",
    "npx --no-install mocha -r ts-node/register test/a.ts",
  ],
  [UNITTEST, "tests/test_a.py", `${PYTHON} -m unittest discover -s tests -p test_a.py`],
  [{ "pytest.ini": "" }, "tests/test_a.py", `${PYTHON} -m pytest tests/test_a.py`],
  [{ "go.mod": "" }, "sum/a_test.go", "go test -v -count=1 ./sum"],
  [{ "Cargo.toml": "" }, "tests/sum.rs", "cargo test --test sum"],
  [npm({ test: "./own-runner" }), "a.test.js", undefined],
  ...["$(id).js", 'a".js', "a;b.js", "%A%.js", "../a.js", "/a.js", "a\n.js"].map((path) => [
    JEST,
    path,
    undefined,
  ]),
])("in %j, runs %j alone", (files, path, command) => {
  const root = folder(files);
  expect(commandForTest(root, projectCommands(root, {}), path)).toBe(command);
});

test("follows scripts through hooks, patterns and cycles", () => {
  const root = folder(
    npm({ pretest: "a", test: "run-s unit:*", "unit:x": "npm t", start: "b", postinstall: "c" }),
  );
  const behind = (command) => scriptsRunBy(root, command).map(({ name }) => name);
  expect(behind("npm test")).toEqual(["pretest", "test", "unit:x"]);
  expect(behind("npm ci")).toEqual(["postinstall"]);
  expect(behind("cargo test")).toEqual([]);
});
