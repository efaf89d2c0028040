import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { FILE, line } from "../fixtures/repo.ts";
import { explainCode } from "./lazy.ts";
import { compareLines, saysTidying } from "./likeness.ts";

const roles = ({ entries }) => entries.map(({ summary, role }) => `${summary}: ${role}`);

test("a line is followed through a move, a typing pass, a formatter and an edit to the commit that gave the reason", async () => {
  const repo = tempRepo();
  const body = "    pause = backoff(attempt, ceiling)\n    return sleep(pause + jitter(pause))\n";
  const rest = Array.from({ length: 20 }, (_, n) => `other${n} = ${n}\n`).join("");
  const write = (message, head) => repo.commit(message, { "a.py": `${rest}${head}\n${body}` });
  write("wait longer\n\nReason: the gateway is slow", "def wait(attempt, ceiling=30, unit='s'):");
  write("pass a clock", "def wait(attempt, clock, ceiling=30, unit='s'):");
  write("Reformat with black", 'def wait(attempt, clock, ceiling=30, unit="s"):');
  const typed = 'def wait(\n    attempt: int,\n    clock: Clock,\n    ceiling: int = 30, unit: str = "s"\n):';
  write("add type annotations", typed);
  repo.commit("Split the module\n\nReason: it is long", { "a.py": rest, "b.py": `${typed}\n${body}` });
  repo.write({ "b.py": `import time\n${repo.read("b.py")}` });
  expect(roles(await explainCode(repo.dir, { path: "b.py", start: 5 }))).toEqual([
    "wait longer: wrote-earlier-form",
    "Split the module: moved",
    "pass a clock: wrote",
    ...["add type annotations: refactored", "Reformat with black: reformatted"],
  ]);
});

test("the reason for a move does not explain the lines", async () => {
  const repo = tempRepo();
  const block =
    "const pause = backoff(attempt);\nawait sleep(pause + jitter(pause));\nreturn retry(request);\n";
  const rest = Array.from({ length: 20 }, (_, n) => `other${n} = ${n}\n`).join("");
  repo.commit("start", { "a.ts": rest + block });
  repo.commit("tidy\n\nReason: it is long", { "a.ts": rest, "b.ts": block });
  expect(await explainCode(repo.dir, { path: "b.ts", start: 2 })).toMatchObject({
    explained: false,
    total: 2,
  });
});

test("a changelog's reason is that of every line of its commit", async () => {
  const repo = tempRepo();
  const quoted_from = { place: "changelog", path: "CHANGES.md" };
  const decisions = [{ title: "Lazy", rationale: "FIPS has no SHA-1", source: "comment", quoted_from }];
  repo.commit("one", { "a.ts": "a\n", [FILE]: line(1, "one", { decisions }) });
  expect((await explainCode(repo.dir, { path: "a.ts", start: 1 })).entries).toMatchObject([{ decisions }]);
});

test("a large commit's test explains only the lines that it shares a word with", async () => {
  const repo = tempRepo();
  const quoted_from = { place: "test", path: "a.test.ts" };
  const decisions = [
    { title: "Vary", rationale: "Proxies cache the cookie", source: "comment", quoted_from },
  ];
  const files = [..."abcdef"].map((name) => `${name}.ts`);
  repo.commit("one", { "a.ts": "setCookie();\nlisten();\n", [FILE]: line(1, "one", { decisions, files }) });
  const explained = async (start) => (await explainCode(repo.dir, { path: "a.ts", start })).explained;
  expect([await explained(1), await explained(2)]).toEqual([true, false]);
});

test.each([
  ["open(path, 'r')", 'open(path, "r");', "update", true],
  ["load(path)", 'load(path, encoding="utf-8")', "update", true],
  ["cache.get(userId, tenant)", "cache.get(accountId, tenant)", "refactor: rename user", true],
  ["const store = connect(postgres);", "const store = connect(redis);", "feat: move to Redis", false],
  ["retry(request, policy, 3)", "retry(request, policy, 5)", "refactor: tidy", false],
  ["if (size < limit.bytes)", "if (size <= limit.bytes)", "fix: off by one", false],
  ["return;", "return;", "style", false],
])("whether %s lives on as %s in %j", (old, now, subject, expected) => {
  expect(compareLines(old, now, saysTidying(subject)) !== undefined).toBe(expected);
});
