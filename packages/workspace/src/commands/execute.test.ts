import { once } from "node:events";
import { chmodSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createRedactor } from "@whytrail/redact";
import { findProgram } from "@whytrail/system";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { executeCommand } from "./execute.ts";
import { absentForNpx, missingProgram } from "./missing-program.ts";
import { outputKeeper, shownOutput } from "./output.ts";
import { commandResultSchema } from "./schema.ts";

const redactor = createRedactor();
const TOKEN = `ghp_${"aB3".repeat(12)}`;

function project(env = {}) {
  const repo = tempRepo();
  const setting = {
    redactor,
    home: { env: { ...repo.sandbox.env, ...env } },
    roster: { keyVariables: ["MINE"] },
  };
  return { repo, run: (command) => executeCommand(setting, command, { cwd: repo.dir }) };
}

test("runs a line with no input, no colour and no agent's key", async () => {
  const { run } = project({ MINE: "a", OPENAI_API_KEY: "b", VITEST: "true", FORCE_COLOR: "1", OWN: "kept" });
  const result = await run(
    'cat; echo "$CI,$MINE$OPENAI_API_KEY$VITEST$FORCE_COLOR,$OWN"; printf "\\033[31mred" >&2; exit 3',
  );
  expect(commandResultSchema.parse(result)).toMatchObject({
    exit_code: 3,
    passed: false,
    output: "1,,kept\nred",
  });
});

test("sees a test fail under a parent's runner, and behind a pipe", async () => {
  const { repo, run } = project({ NODE_TEST_CONTEXT: "child-v8" });
  repo.write({ "a.test.js": 'require("node:test")("carries", () => { throw new Error("no"); });' });
  expect(await run("node --test | cat")).toMatchObject({
    exit_code: 0,
    passed: false,
    problem: expect.stringContaining("reports failed tests"),
    tests: { failed: 1, failing: ["carries"] },
  });
});

test.skipIf(!findProgram("python3", process.env))("Python sees a file swapped within a second", async () => {
  const { repo, run } = project();
  for (const value of ["1", "2"]) {
    repo.write({ "total.py": `print(${value})\n` });
    utimesSync(join(repo.dir, "total.py"), 1e9, 1e9);
    expect(await run("python3 -S -c 'import total'")).toMatchObject({ passed: true, output: value });
  }
  expect(repo.has("__pycache__")).toBe(false);
});

test("says when a program is missing, or the shell is killed", async () => {
  const { run } = project();
  expect(await run("no-such-program")).toMatchObject({
    ending: "not-found",
    passed: false,
    problem: expect.stringMatching(/^no-such-program was not found/),
  });
  expect(await run("kill -9 $$")).toMatchObject({
    passed: false,
    problem: expect.stringContaining("SIGKILL"),
  });
});

test("npx does not ask a registry for a runner that is not installed", async () => {
  const registry = createServer((_, response) => response.writeHead(404).end(`${++requests}`));
  let requests = 0;
  await once(registry.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void registry.close());
  const { run } = project({ npm_config_registry: `http://127.0.0.1:${registry.address().port}` });
  expect(await run("npx --no-install no-such-runner a.js")).toMatchObject({
    ending: "not-found",
    problem: expect.stringMatching(/^no-such-runner was not found/),
  });
  expect(requests).toBe(0);
});

test("npx stays online where the program is installed, or may come to be", () => {
  const { repo } = project();
  repo.write({ "node_modules/.bin/jest": "", "package.json": '{"scripts": {"test": "npx mocha"}}' });
  chmodSync(join(repo.dir, "node_modules/.bin/jest"), 0o755);
  const lines = ["npm test", "npx jest", "npm ci && npx mocha", "npx --yes mocha", "cd a && npx mocha"];
  expect(lines.filter((line) => absentForNpx(repo.dir, line, {}))).toEqual(["npm test"]);
});

test.each([
  [127, "sh: 1: mocha: not found", "mocha"],
  [127, "bash: line 1: ./node_modules/.bin/jest: No such file or directory", "jest"],
  [127, "/usr/bin/env: ‘node’: No such file or directory", "node"],
  [1, "/usr/bin/python3: No module named pytest", "pytest"],
  [1, 'npm error npx canceled due to missing packages and no YES option: ["mocha@11.0.1"]', "mocha"],
  [254, ' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "vitest" not found', "vitest"],
  [1, "ModuleNotFoundError: No module named 'cart'", undefined],
  [1, "Error: user: not found", undefined],
])("exit %i with %j lacks %s", (code, output, name) => expect(missingProgram(code, output)).toBe(name));

test("cuts off a flood", async () => {
  const result = await project().run(`yes "${"a line of a log ".repeat(5)}"`);
  expect(result).toMatchObject({
    ending: "flooded",
    passed: false,
    problem: expect.stringContaining("64 MB"),
  });
  expect(result.output).toContain("left out");
  expect(result.output.length).toBeLessThan(40_000);
});

function shown(text, wasCutOff = false) {
  const kept = outputKeeper();
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += 60_001) kept.write(bytes.subarray(at, at + 60_001));
  return shownOutput(kept.pieces(wasCutOff), redactor);
}

test("no cut leaves part of a secret", () => {
  const body = "MIIEvQ1x".repeat(8);
  const key = ["BEGIN", "END"].map((word) => `-----${word} PRIVATE KEY-----\n`).join(`${body}\n`.repeat(25));
  const secrets = `got ${TOKEN}\n${key}`;
  fc.assert(
    fc.property(fc.nat(1800), fc.constantFrom(30, 1400), (shift, times) => {
      const padding = ". ".repeat(shift >> 1);
      const output = shown(`first ${padding}\n${secrets.repeat(times)}${padding}last\n`);
      expect(output).toMatch(/^first.*left out.*last$/s);
      expect(output).not.toMatch(/aB3|MIIE/);
    }),
    { seed: 1, numRuns: 5 },
  );
  expect(shown(`waiting\ngot ${TOKEN.slice(0, 12)}`, true)).toBe("waiting");
});

test("a very long line does not crowd out the end", () => {
  expect(shown(`first\n${"é ".repeat(20_000)}\nlast`)).toMatch(/^first\n[é ]{2000} \[…\]\nlast$/);
  expect(shown(`first\n${"é ".repeat(1_000_000)}\nError: last`)).toMatch(
    /^first\n.*left out.*\nError: last$/,
  );
});

test("a test file that fails to load has the same name in any folder", async () => {
  const { repo, run } = project();
  repo.write({ "test/old one.test.js": "require('not-installed')" });
  expect((await run('node --test "test/old one.test.js"')).tests?.failing).toEqual(["test/old one.test.js"]);
});
