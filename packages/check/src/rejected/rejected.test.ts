import { extractMessage, newDecision } from "@whytrail/extract";
import { expect, test } from "vitest";
import { changeFromTexts } from "../change-from-texts.ts";
import { guardKeys, keysByReach } from "../conflicts.ts";
import { findRejected } from "./find-rejected.ts";
import { CASES } from "./fixtures/cases.ts";
import { keysOfChange, optionKeys } from "./keys.ts";

type Files = Record<string, string | null>;

function changeOf(files: Files, before: Files = {}) {
  return changeFromTexts(
    Object.entries(files).map(([path, after]) => ({
      path,
      before: before[path] ?? undefined,
      after: after ?? undefined,
    })),
    async (path) => before[path] ?? undefined,
  );
}

const noted = (title: string, option: string) =>
  newDecision({ title, source: "note", rejected_alternatives: [{ option, reason: "too much" }] });

test.each(CASES)("$name", async ({ title, option, decided, before, change: files, conflicts }) => {
  const [decision, change] = [noted(title, option), changeOf(files, before)];
  const found = await findRejected(change, [{ context_id: "a", id: "a.b", decision, files: [decided] }]);
  expect(found.length > 0).toBe(conflicts);
  expect(optionKeys(decision)).not.toContain("");
  // A store finds the guard only by these.
  if (!conflicts) return;
  expect(optionKeys(decision).filter((key) => keysOfChange(change).includes(key))).not.toEqual([]);
  const own = guardKeys({ context_id: "a", id: "a.b", decision, files: [decided] });
  const shares = (keys) => keys.some((key) => own.includes(key));
  const { anywhere, words, places } = keysByReach(change);
  expect(shares(anywhere) || (shares(words) && shares(places))).toBe(true);
});

test("names the option, why it was rejected, and the line of each file", async () => {
  const change = changeOf({
    "package.json": '{\r\n  "dependencies": {\r\n    "redis": "5"\r\n  }\r\n}\r\n',
    "lib/store.js": '// redis\n\n  require("redis");\nrequire("ioredis");\n',
  });
  const guard = { context_id: "a", id: "a.b", decision: noted("Use Postgres", "Redis"), files: [] };
  const common = {
    kind: "rejected",
    decision: "Use Postgres",
    decision_id: "a.b",
    option: "Redis",
    reason: "too much",
  };
  expect(await findRejected(change, [guard])).toMatchObject([
    { ...common, path: "package.json", line: 3, text: '"redis": "5"' },
    { ...common, path: "lib/store.js", line: 3, text: 'require("redis");' },
  ]);
});

test.each([
  ["Redis", ["connect-redis", "ioredis"], 1],
  ["Redis", ["ioredis"], 0],
  ["Redis for sessions", ["connect-redis", "ioredis"], 0],
])(
  "with %s rejected and connect-redis there already, %j gives %i conflicts",
  async (option, names, count) => {
    const manifest = (all) => ({
      "package.json": JSON.stringify(
        { dependencies: Object.fromEntries(all.map((one) => [one, "1"])) },
        null,
        2,
      ),
    });
    const guard = { context_id: "a", id: "a.b", decision: noted("Use Postgres", option), files: [] };
    expect(await findRejected(changeOf(manifest(names), manifest(["connect-redis"])), [guard])).toHaveLength(
      count,
    );
  },
);

test("reads no file unless a line names an option", async () => {
  const change = {
    ...changeOf({ "a.js": 'require("zod");\n' }),
    read: () => Promise.reject(new Error("read")),
  };
  const guard = { context_id: "a", id: "a.b", decision: noted("Use Postgres", "Redis"), files: ["a.js"] };
  expect(await findRejected(change, [guard])).toEqual([]);
});

test.each([
  ["use premove instead of rimraf", "package.json", '{"dependencies":{"rimraf":"1"}}', true],
  ["use secrets instead of os.urandom", "a.py", "os.urandom(8)", true],
  ["use secrets instead of os.urandom", "b.py", "os.urandom(8)", false],
  ["use importlib instead of pkgutil", "a.py", "import pkgutil", true],
  ["use importlib instead of pkgutil", "b.py", "import pkgutil", false],
  ["use TypeError instead of ValueError", "a.py", "raise ValueError()", false],
  ["use getattr instead of hasattr", "a.py", "hasattr(a, b)", false],
  ["run `check` instead of `test`", "a.py", "test(a)", false],
  ["use oidc instead of token", "a.py", "import token", false],
  ["use a condition variable instead of sleeping", "a.py", "sleep(1)", false],
])("from the message %s, in %s: %s", async (message, path, text, conflicts) => {
  const { decisions } = extractMessage(message);
  expect(decisions[0]?.rejected_alternatives).toHaveLength(1);
  const guards = decisions.map((decision) => ({ context_id: "a", id: "a.b", decision, files: ["a.py"] }));
  expect(await findRejected(changeOf({ [path]: text }), guards)).toHaveLength(conflicts ? 1 : 0);
});
