import { newDecision } from "@whytrail/extract";
import { describe, expect, it } from "vitest";
import { presentable } from "../conflicts.ts";
import { changeFromTexts } from "../index.ts";
import { decidedLines } from "./decided-lines.ts";
import { findUndone } from "./find-undone.ts";
import { CodeAtCommit } from "./presence.ts";

const changeOf = (before, after) =>
  changeFromTexts(
    Object.keys({ ...before, ...after })
      .filter((path) => before[path] !== after[path])
      .map((path) => ({ path, before: before[path], after: after[path] })),
  );

/** `text` has a slot, `§`, which holds `was` before the decision and `is` after it. */
function decide({
  path,
  text,
  was,
  is,
  title,
  reason = "it failed under load",
  summary = title,
  also = {},
  ...rest
}) {
  const fill = (slot) => text.replace("§", () => slot);
  const { files } = changeOf(was === undefined ? {} : { [path]: fill(was) }, { [path]: fill(is), ...also });
  const decision = newDecision({ title, rationale: reason, ...rest });
  const entry = { summary, decisions: [decision], changes: { files: files.map((file) => file.path) } };
  const guard = {
    context_id: "entry",
    id: "entry.1",
    decision,
    files: [],
    lines: decidedLines(decision, entry, files),
  };
  return { guard, fill, tree: { [path]: fill(is), ...also } };
}

/** `next` is the slot's new text, or makes the new files from the file's text. Every change has unrelated edits too. */
async function conflictsOf(decided, next) {
  const { guard, fill, tree } = decide(decided);
  const changed = typeof next === "string" ? { [decided.path]: fill(next) } : next(tree[decided.path]);
  const before = { ...tree, "src/banner.js": 'export const banner = "hello";\n' };
  const after = {
    ...before,
    ...changed,
    "src/banner.js": 'export const banner = "welcome";\nexport const loud = true;\n',
  };
  const change = changeOf(before, after);
  return findUndone({ ...change, read: async (path, side) => (side === "before" ? before : after)[path] }, [
    guard,
  ]);
}

const many = (line, count = 40) =>
  Array.from({ length: count }, (_, at) => `${line.replaceAll("N", at)}\n`).join("");

const timeout = {
  path: "src/client.js",
  text: "export async function load(url) {\n  log(url);\n§  return reply.json();\n}\n",
  was: "  const reply = await fetch(url);\n",
  is: "  const reply = await fetch(url, { signal: AbortSignal.timeout(5000) });\n",
  title: "Give up on slow upstreams",
};
const escaping = {
  path: "src/page.js",
  text: "function render(input) {\n  let html = input.body;\n§  track('view', 1);\n  return html;\n}\n",
  was: "",
  is: "  html = sanitize(html, ALLOWED_TAGS);\n",
  title: "Stop stored XSS",
};
const lock = {
  path: "store/cache.go",
  text: "package store\n\nfunc (c *Cache) Put(key string, item Item) {\n§\tc.items[key] = item\n}\n",
  was: "",
  is: "\tc.mu.Lock()\n\tdefer c.mu.Unlock()\n",
  title: "Guard the map against concurrent writes",
};
const retry = {
  path: "app/upload.py",
  text: 'def upload(blob):\n    """Sends it."""\n§    return True\n',
  was: "    client.put(blob)\n",
  is: "    for attempt in range(3):\n        try:\n            client.put(blob)\n            break\n        except Timeout:\n            sleep(2 ** attempt)\n",
  title: "Retry uploads",
};
const overflow = {
  path: "src/total.rs",
  text: "pub fn total(a: u32, b: u32) -> u32 {\n§}\n",
  was: "    a + b\n",
  is: "    a.saturating_add(b)\n",
  title: "Do not wrap around",
};
const sync = {
  path: "src/log.rs",
  text: "fn save(file: &mut File) -> Result<()> {\n    file.write_all(DATA)?;\n§    Ok(())\n}\n",
  was: "",
  is: "    // A power cut would lose the entry.\n    file.sync_all()?;\n",
  title: "A power cut would lose the entry",
  quoted_from: { place: "comment", path: "src/log.rs", line: 3 },
  also: { "src/other.rs": many("const FIELD_N: u32 = N;") },
};
const pool = {
  path: "app/settings.py",
  text: "DEBUG = False\nPOOL_SIZE = §\n",
  was: "50",
  is: "10",
  title: "Shrink the pool",
};
const pin = {
  path: "package.json",
  text: '{\n  "dependencies": {\n    "chalk": "§",\n    "zod": "^3.0.0"\n  }\n}\n',
  was: "^4.0.0",
  is: "4.1.2",
  title: "Pin chalk",
  reason: "5 is ESM only",
};
const cap = { path: "requirements.txt", text: "flask\nurllib3§\n", was: "", is: "<2", title: "Cap urllib3" };
const bump = { ...pin, was: "^4.0.0", is: "^4.1.2", title: "Update chalk", reason: "it fixes a crash" };
const yaml = {
  path: "deploy/app.yml",
  text: "web:\n  enabled: false\n  port: 80\n  host: a\n  zone: b\ncache:\n  enabled: §\n",
  was: "true",
  is: "false",
  title: "Turn the cache off",
};
const user = {
  path: "Dockerfile",
  text: 'FROM node:20\nCOPY . .\n§CMD ["node", "."]\n',
  was: "",
  is: "USER node\n",
  title: "Do not run as root",
};
const removal = {
  path: "src/login.js",
  text: "function login(request) {\n§  return check(request);\n}\n",
  was: "  console.log(request.headers, request.body);\n",
  is: "",
  title: "Keep passwords out of the logs",
};
const dependency = {
  ...pin,
  text: '{\n  "dependencies": {\n§    "zod": "^3.0.0"\n  }\n}\n',
  was: '    "moment": "^2.29.0",\n',
  is: "",
  title: "Drop moment",
};
const big = {
  path: "src/db.js",
  text: `${many("export const columnN = field(N);")}§${many("export const viewN = select(N);")}`,
  is: 'db.pragma("journal_mode = WAL");\n',
  title: "Use the WAL journal",
};
const token = {
  path: "src/token.js",
  text: "export function same(a, b) {\n§}\n",
  is: "  return crypto.timingSafeEqual(a, b);\n",
  title: "Compare tokens with timingSafeEqual",
};
const queue = {
  path: "src/queue.js",
  text: "async function run(jobs) {\n§}\n",
  was: "  await Promise.all(jobs.map((job) => handle(job)));\n",
  is: "  for (const job of jobs) {\n    await handle(job);\n  }\n",
  title: "Work through jobs in turn",
};
const image = {
  path: "Dockerfile",
  text: "FROM node:§\n",
  was: "20-alpine",
  is: "20-slim",
  title: "Leave musl",
};
const held = {
  path: "go.mod",
  text: "module app\n\nrequire google.golang.org/grpc v§\n",
  was: "1.59.0",
  is: "1.58.3",
  title: "Hold grpc at 1.58",
};
const limiter = {
  path: "src/app.js",
  text: "const app = express();\n§app.listen(80);\n",
  was: "",
  is: "app.use(throttle);\n",
  title: "Throttle each client",
  also: { "src/throttle.js": `export function throttle(client) {\n${many("  count(bucketN);", 20)}}\n` },
};
const revert = {
  path: "src/prices.js",
  text: "export function price(id) {\n§  return lookUp(id);\n}\n",
  was: "  if (memo.has(id)) return memo.get(id);\n  memo.set(id, lookUp(id, { fresh: false }));\n",
  is: "",
  title: 'Revert "Cache prices"',
};
const listed = {
  path: "audit.toml",
  text: "allow = [\n§]\n",
  was: "",
  is: '  # The parser still needs it.\n  "memchr",\n  # Only the benchmarks use it.\n  "plotters",\n',
  title: "The parser still needs it",
  quoted_from: { place: "comment", path: "audit.toml", line: 2 },
};
const action = {
  path: ".github/workflows/ci.yml",
  text: "steps:\n  - uses: actions/cache@§\n",
  was: "v2",
  is: "v3",
  title: "Move the cache action to v3",
};
const rule = { ...listed, is: '  "W503",\n', title: "Allow W503", quoted_from: undefined };
const inTest = { place: "test", path: "test/page.js", line: 1 };

describe("a decision is undone", () => {
  it.each([
    ["set back", timeout, timeout.was],
    ["set back and wrapped", timeout, "  const reply = await fetch(\n    url,\n  );\n"],
    ["set back in other words", queue, "  await Promise.all(jobs.map((one) => handle(one)));\n"],
    ["a base image set back, newer", image, "22-alpine"],
    ["a limit taken off", pool, "None"],
    ["a module raised past its hold", held, "1.62.1"],
    ["deleted", escaping, ""],
    ["commented out", escaping, `  // ${escaping.is}`],
    ["put inside a block comment", escaping, `  /*\n${escaping.is}  */\n`],
    [
      "deleted beside an edit",
      escaping,
      (text) => ({ [escaping.path]: text.replace(escaping.is, "").replace("1)", "2)") }),
    ],
    ["deleted in Go", lock, ""],
    ["commented out in Go", lock, "\t// c.mu.Lock()\n\t// defer c.mu.Unlock()\n"],
    ["unwrapped in Python", retry, retry.was],
    ["set back in Rust", overflow, overflow.was],
    ["deleted below its comment", sync, ""],
    ["a value set back", pool, "50"],
    ["a value set most of the way back", pool, "40"],
    ["a pin set back", pin, "^4.0.0"],
    ["a pin loosened", pin, "^4.1.2"],
    ["a pin passed", pin, "5.3.0"],
    ["a cap lifted", cap, ""],
    ["a cap turned round", cap, ">=2.1"],
    ["YAML set back", yaml, "true"],
    ["a Dockerfile's line deleted", user, ""],
    ["a removed line put back", removal, removal.was],
    ["a removed dependency put back, newer", dependency, '    "moment": "^2.30.1",\n'],
    ["its own line of a big commit", big, ""],
    ["the call that it names replaced", token, "  return a === b;\n"],
    ["the line that puts it to use deleted", limiter, ""],
    [
      "all of a longer change that its words do not name",
      { ...escaping, is: many("  html = stepN(html);", 20) },
      "",
    ],
    ["the item below its comment deleted", listed, '  # Only the benchmarks use it.\n  "plotters",\n'],
    ["a bumped tag set back", action, "v2"],
    ["a pinned tag passed", { ...action, title: "Pin the cache action to v3" }, "v4"],
    ["a step down passed", { ...action, was: "v4" }, "v5"],
    ["an item commented out beside a new one", rule, '  # "W503",\n  "tabs",\n'],
    ["its own file deleted", token, () => ({ [token.path]: undefined })],
  ])("%s", async (_, decided, next) => {
    expect(await conflictsOf(decided, next)).toMatchObject([{ kind: "undone", path: decided.path }]);
  });

  it.each([
    ["as it was", revert.was],
    [
      "reformatted",
      "  if (memo.has(id)) {\n    return memo.get(id)\n  }\n  memo.set(\n    id,\n    lookUp(id, {fresh: false}),\n  )\n",
    ],
  ])("a reverted change returns %s", async (_, next) => {
    expect(await conflictsOf(revert, next)).toMatchObject([{ kind: "returned", line: 2 }]);
  });

  it("shows the line that was removed", async () => {
    expect(await conflictsOf(escaping, "")).toMatchObject([
      { text: escaping.is.trim(), decision: escaping.title },
    ]);
  });

  it("is followed to a file that it had moved to", async () => {
    const { guard, fill } = decide(timeout);
    const change = changeOf({ "lib/http.js": fill(timeout.is) }, { "lib/http.js": fill(timeout.was) });
    expect(await findUndone(change, [guard])).toMatchObject([{ path: "lib/http.js", line: 3 }]);
  });
});

it.each([
  ["wrapped", timeout, "  const reply = await fetch(url,\n    { signal: AbortSignal.timeout(5_000) });\n"],
  [
    "extended",
    timeout,
    "  const reply = await fetch(url, { signal: AbortSignal.timeout(5000), headers });\n",
  ],
  [
    "a constant taken out",
    timeout,
    "  const reply = await fetch(url, { signal: AbortSignal.timeout(LIMIT) });\n",
  ],
  ["a variable renamed", timeout, (text) => ({ [timeout.path]: text.replaceAll("url", "address") })],
  ["a file renamed", timeout, (text) => ({ [timeout.path]: undefined, "src/http.js": text })],
  ["a function renamed", escaping, "  html = clean(html, SAFE_TAGS);\n"],
  [
    "moved down",
    escaping,
    (text) => ({
      [escaping.path]: text.replace(escaping.is, "").replace("  return", `${escaping.is}  return`),
    }),
  ],
  [
    "moved to another file and reworked",
    escaping,
    (text) => ({
      [escaping.path]: text.replace(escaping.is, ""),
      "src/input.js": "export const read = (raw) => sanitize(raw.body, ALLOWED_TAGS);\n",
    }),
  ],
  [
    "merged into its neighbour",
    escaping,
    (text) => ({
      [escaping.path]: text.replace(`input.body;\n${escaping.is}`, "sanitize(input.body, ALLOWED_TAGS);\n"),
    }),
  ],
  [
    "a receiver renamed",
    lock,
    (text) => ({ [lock.path]: text.replace(/\bc\b/g, "cache").replaceAll("mu", "mutex") }),
  ],
  ["put into a helper", retry, "    with_retries(lambda: client.put(blob))\n"],
  [
    "left to a decorator",
    retry,
    () => ({ [retry.path]: `@retry(times=3)\n${retry.text.replace("§", retry.was)}` }),
  ],
  ["the same effect in other words", overflow, "    a.checked_add(b).unwrap_or(u32::MAX)\n"],
  ["only its comment deleted", sync, "    file.sync_all()?;\n"],
  ["another file of its commit", sync, () => ({ "src/other.rs": "" })],
  ["a loop in other words", queue, "  for (const task of jobs) await handle(task);\n"],
  ["a newer image of the same kind", image, "22-slim"],
  ["a patch of a held version", held, "1.58.4"],
  [
    "a reworded message",
    { ...escaping, is: '  warn(`Set "rawHtml" with care`);\n', title: "Warn of rawHtml" },
    '  warn(`Set "unsafe" with care`);\n',
  ],
  ["a value taken further", pool, "8"],
  ["a newer version still", bump, "^4.2.0"],
  ["an equal line elsewhere", yaml, (text) => ({ [yaml.path]: text.replace("false", "true") })],
  ["a removed line as a comment", removal, `  // ${removal.was}`],
  ["a removed line in a test", removal, () => ({ "test/login.js": removal.was })],
  ["a package with a longer name", dependency, '    "moment-mini": "^2.29.0",\n'],
  [
    "another line of a big commit",
    big,
    (text) => ({ [big.path]: text.replace("export const view7 = select(7);\n", "") }),
  ],
  ["a decision without a reason", { ...escaping, reason: "" }, ""],
  ["a decision in a test", { ...escaping, path: "src/page.test.js" }, ""],
  ["a decision in the docs", { ...escaping, path: "README.md" }, ""],
  ["a deprecated thing removed", { ...escaping, is: "  deprecate('render', 'draw');\n" }, ""],
  ["a changelog's fragment", { ...escaping, path: "changelog/12.bugfix" }, ""],
  ["a decision about types", { ...retry, title: "Satisfy mypy" }, retry.was],
  [
    "a workaround that goes with its runtime",
    { ...retry, reason: "Python 3.8 times out", also: { "pyproject.toml": 'requires-python = ">=3.8"\n' } },
    () => ({
      [retry.path]: retry.text.replace("§", retry.was),
      "pyproject.toml": 'requires-python = ">=3.9"\n',
    }),
  ],
  ["the next item, which has its own comment", listed, '  # The parser still needs it.\n  "memchr",\n'],
  ["a bumped tag taken further", action, "v5"],
  ["a code that its new name's comment keeps", rule, '  "break-before-operator", # W503\n'],
  [
    "code that shares words with a test's comment",
    { ...escaping, title: "Covers each kind of tag in the html", quoted_from: inTest },
    "",
  ],
  ["a revert of a revert", { ...revert, title: 'Revert "Revert "Cache prices""' }, revert.was],
  ["a reapplied change", { ...revert, title: 'Reapply "Cache prices"' }, revert.was],
  ["another try after a revert", revert, "  if (shared.isFresh(id)) return shared.read(id);\n"],
])("says nothing of %s", async (_, decided, next) => {
  expect(await conflictsOf(decided, next)).toEqual([]);
});

it("warns once of a decision and its backport, and not at all when one is retired", async () => {
  const [first] = await conflictsOf(escaping, "");
  const copy = { ...first, decision_id: "copy.1", decision: `${first.decision} (#7)` };
  const other = { ...first, decision_id: "other.1", decision: "Allow only known tags" };
  const shown = (...retired) =>
    presentable(
      [first, copy, other],
      { text: (text) => text },
      { dismissed: new Set(), retired: new Set(retired) },
    );
  expect(shown()).toEqual([first, other]);
  expect(shown(first.decision_id)).toEqual([other]);
});

it("stores no word of the lines", () => {
  expect(JSON.stringify(decide(timeout).guard.lines)).not.toMatch(/fetch|signal|5000/);
});

it.each([
  [timeout, timeout.is, false],
  [timeout, timeout.is.replace(", ", ",\n"), false],
  [timeout, `// ${timeout.is}`, true],
  [timeout, undefined, true],
  [removal, undefined, false],
])("tells whether decided code is gone (%#)", async (decided, text, expected) => {
  const presence = await new CodeAtCommit(async () => text).presence(decide(decided).guard.lines);
  expect(presence === "missing").toBe(expected);
});
