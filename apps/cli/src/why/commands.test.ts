import { join } from "node:path";
import { markdownText, pullRequestMarkdown } from "@whytrail/search";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLocation } from "./location.ts";

const id = (n) => `019d95c4-4bd3-7f43-a426-${String(n).padStart(12, "0")}`;

function decide(repo, n, decision, files, more = {}) {
  const entry = {
    id: id(n),
    date: `2026-01-0${n}`,
    summary: `entry ${n}`,
    files: Object.keys(files),
    decisions: [decision],
    ...more,
  };
  const history = { [`.context/history/entries/${n}.jsonl`]: `${JSON.stringify(entry)}\n` };
  return repo.commit(`entry ${n}\n\nContext-Id: ${id(n)}`, { ...files, ...history });
}

function project() {
  const repo = tempRepo();
  repo.commit("start", { "src/old.ts": "old\n" });
  const rejected = [{ option: "Redis", reason: "A second server" }];
  decide(
    repo,
    1,
    { title: "Keep jobs in Postgres", why: "One backup", rejected },
    { "src/queue.ts": "store\ntries\n" },
  );
  return repo;
}

test("why prints the reason and what replaced it, from a subfolder, and says when there is none", () => {
  const repo = project();
  decide(repo, 2, { title: "Move to SQS", why: "Load" }, { "sqs.ts": "x\n" }, { supersedes: [id(1)] });
  const cwd = join(repo.dir, "src");
  const [first, second] = [1, 2].map((n) =>
    repo.git("log", "--format=%H", `--grep=Context-Id: .*0000000${n}$`).slice(0, 8),
  );
  expect(repo.whytrail(["why", "queue.ts:2"], { cwd }).stdout).toBe(
    [
      "[superseded] Keep jobs in Postgres",
      "  Why        One backup",
      "  Rejected   Redis: A second server",
      `  commit ${first}  2026-01-01  entry 1  [superseded by commit ${second} / entry 00000002]  (Test Author, entry 00000001)`,
      `  Now        Move to SQS: Load (commit ${second} / entry 00000002)\n`,
    ].join("\n"),
  );
  expect(repo.whytrail(["why", "old.ts:1"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No reason was recorded for src\/old.ts:1\.\ncommit \w{8} .* start /),
  });
  expect(JSON.parse(repo.whytrail(["why", "src/old.ts", "--json"]).stdout)).toMatchObject([
    { summary: "start", origin: "git-log" },
  ]);
  expect([[], ["src/queue.ts:0"], ["nope.ts"]].map((args) => repo.whytrail(["why", ...args]).status)).toEqual(
    [2, 2, 1],
  );
});

test("why quotes the comment at a line as the code's own words, also in JSON", () => {
  const repo = project();
  decide(repo, 2, { title: "Sort", why: "Paging" }, { "a.ts": "// The API returns any order\nsort();\n" });
  expect(repo.whytrail(["why", "a.ts:2"]).stdout).toMatch(
    /^Sort\n[^“]*“The API returns any order”\n {2}From +the code's own words: a comment at a.ts:1\n$/,
  );
  expect(JSON.parse(repo.whytrail(["why", "a.ts:2", "--json"]).stdout)).toMatchObject([
    { role: "wrote", comments: [{ text: "The API returns any order", start: 1 }] },
  ]);
});

test("a trace is read from stdin or a UTF-16 file, an entry is told once, and a stale frame costs no other", () => {
  const repo = project();
  const trace = [99, 1, 2].map((line) => `    at run (/app/src/queue.ts:${line}:1)\r\n`).join("");
  const { stdout } = repo.whytrail(["why", "--trace", "-"], { input: trace });
  expect(stdout).toMatch(
    /queue.ts:99\n.*no line 99.*\n\nat src\/queue.ts:1\n {2}Keep jobs[\s\S]*queue.ts:2\n.*as above/,
  );
  repo.write({ "trace.txt": Buffer.from(`\ufeff${trace}`, "utf16le") });
  expect(JSON.parse(repo.whytrail(["why", "--trace", "trace.txt", "--json"]).stdout)).toMatchObject([
    { context_id: id(1), lines: [{ start: 1 }, { start: 2 }] },
  ]);
  expect(repo.whytrail(["why", "--trace", "-"], { input: "nothing" })).toMatchObject({
    status: 1,
    stdout: "",
  });
});

test.each([
  ["a.ts:3", 3, 3],
  ["a.ts:3-9", 3, 9],
  ["a.ts:3:14:", 3, 3],
  ["a.ts#L3-L9", 3, 9],
])("%s is a place", (typed, start, end) =>
  expect(splitLocation(typed, ".")).toEqual({ path: "a.ts", start, end }),
);

test("pr is empty without decisions, and otherwise has the branch's and the earlier ones", () => {
  const repo = project();
  repo.git("switch", "-c", "topic");
  repo.commit("docs", { "a.md": "a\n" });
  expect(repo.whytrail(["pr"])).toMatchObject({ status: 0, stdout: "" });
  decide(
    repo,
    2,
    { title: "Ask @octocat <img src=x>", why: "![a](b)\n# c" },
    { "src/queue.ts": "store\nmore tries\n" },
  );
  expect(repo.whytrail(["pr"]).stdout.replace(/ · \w{8}/g, "")).toBe(`<!-- whytrail -->

### Decisions in this branch

- **Ask @&#8203;octocat &lt;img src=x&gt;**
  - Why: !\\[a\\](b) # c

### Earlier decisions on the lines it changes

- **Keep jobs in Postgres**, 2026-01-01
  - Why: One backup
  - Rejected: Redis: A second server
  - Behind: src/queue.ts, line 2
`);
  repo.commit("feat: cache", { "src/cache.ts": 'import "ioredis";\n' });
  expect(repo.whytrail(["pr"]).stdout).toMatch(
    /^<!-- whytrail -->\n\n### Conflicts.*\n\n- \*\*Brings in Redis/,
  );
  expect(repo.whytrail(["pr", "--format", "github"]).stdout).toMatch(
    /^::warning file=src\/cache.ts,line=1,.*\n$/,
  );
});

test("no text becomes HTML, an image, a link or a mention, and plain code stays code", () => {
  const pieces = fc.constantFrom(..."`\\<>![]()@&#;a \n", "http://a.b/", "&#64;");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
      expect(markdownText(parts.join(""))).not.toMatch(/<|\n|@\w|!\[|(?<!\\)\]\(|&#64/);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(markdownText("use `a_b[0]`, not `<T>` or `c`")).toBe("use `a_b[0]`, not &lt;T&gt; or `c`");
});

test("a huge branch fits in a comment, keeps room for earlier decisions, and says what is left out", () => {
  const decision = {
    title: "标题",
    rationale: "<".repeat(5000),
    rejected_alternatives: [],
    tradeoffs: [],
    assumptions: [],
    side_effects: [],
  };
  const entry = {
    summary: "s",
    status: "active",
    created_at: "",
    git: {},
    bugs: [],
    decisions: [decision],
    lines: [],
  };
  const markdown = pullRequestMarkdown({
    own: Array(99).fill(entry),
    earlier: Array(99).fill(entry),
    untraced: 1200,
    unreadable: [],
  });
  expect(markdown).toContain("1,200 changed files");
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toMatch(/more did not fit[\s\S]*Earlier decisions[\s\S]*标题[\s\S]*more did not fit/);
});

test("export gives what history gives across batches, a search's result, and Markdown", () => {
  const repo = project();
  const lines = Array.from(
    { length: 2100 },
    (_, n) => `${JSON.stringify({ id: id(n + 10), summary: `old ${n}` })}\n`,
  );
  repo.write({ ".context/history/archives/old.jsonl": lines.join("") });
  const output = (...args) => repo.whytrail(args).stdout;
  expect(output("export", "--format", "json")).toBe(output("history", "--json"));
  expect(JSON.parse(output("export", "--json", "old", "--limit", "2050"))).toHaveLength(2050);
  expect(output("export", "--format", "json", "--bugs")).toBe("[]\n");
  expect(output("export", "--format", "md", "redis")).toMatch(
    /^# Decisions\n\n## entry 1\n[^#]*### Keep jobs in Postgres\n\n- \*\*Why:\*\* One backup\n- \*\*Rejected:\*\* Redis: A second server\n$/,
  );
});
