import { cpSync } from "node:fs";
import { join } from "node:path";
import { createRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { findEntries, getActivity, getEntry, getOverview } from "../entries.ts";
import { append, commitEntry, id, line, summaries } from "../fixtures/repo.ts";
import { highlight } from "../text/highlight.ts";

const repo = createRepo();
afterAll(() => repo.sandbox.remove());
const reason = (rationale) => ({ decisions: [{ title: "", rationale }] });
append(
  repo,
  line(1, "queue", {
    decisions: [{ title: "Keep jobs in Postgres", rejected: ["Redis streams"] }],
    branch: "main",
  }),
  line(2, "rate", reason("The rate limit lives in Redis")),
  line(3, "limit", reason("We limit the error rate, or give -1 (데이터)")),
  line(4, "deployment", { files: ["app/[id]/page.tsx"] }),
  line(5, "identifiers", reason("parseHTTPHeader and max_retry_count, on GitHub, in C++")),
  line(6, "chinese", reason("使用Redis缓存会话，因为数据库太慢")),
  line(7, "fix(ui): accents", {
    bugs: [{ symptom: "Café is garbled" }],
    files: ["src/ui/menu.ts"],
    date: "",
  }),
);

describe("queries", () => {
  test.each([
    ["why did we keep the jobs in postgres?", ["queue"]],
    ["keeping job", ["queue"]],
    ['"rate limit"', ["rate"]],
    ["“rate limit” error", ["rate"]],
    ["rate -redis", ["limit"]],
    ['rate -"error rate"', ["rate"]],
    ["-1?", ["limit"]],
    ["데이터".normalize("NFD"), ["limit"]],
    ["deploy*", ["deployment"]],
    ["deploym*", ["deployment"]],
    ["deploym", []],
    ["http header", ["identifiers"]],
    ["parsehttpheader", ["identifiers"]],
    ["maxRetryCount", ["identifiers"]],
    ["github", ["identifiers"]],
    ["c++", ["identifiers"]],
    ["c#", []],
    ["cafe", ["fix(ui): accents"]],
    ["ui/menu.ts", ["fix(ui): accents"]],
    ["缓存", ["chinese"]],
    ["慢", ["chinese"]],
    ["为什么要缓存会话？", ["chinese"]],
    ['"使用 redis 缓存"', ["chinese"]],
    ['"会话缓存"', []],
    ["-redis -rate -deployment -cafe", ["identifiers"]],
    ["why is there no kafka", []],
    ["*", []],
    [id(3).slice(-8), ["limit"]],
  ])("%s", async (text, expected) => expect(await summaries(repo, text)).toEqual(expected));

  test("every start of a word finds it while typing", async () => {
    for (const [word, found] of [
      ["deployment", "deployment"],
      ["parseHTTPHeader", "identifiers"],
      ["garbled", "fix(ui): accents"],
    ]) {
      for (let end = 1; end <= word.length; end++) {
        expect(
          await summaries(repo, { text: word.slice(0, end), prefix: true }),
          word.slice(0, end),
        ).toContain(found);
      }
    }
  });

  test("no input is a syntax error, and highlights keep the text", async () => {
    const unit = fc.constantFrom(
      ..."\"“”*-^:()+{},.' \0\\%_é缓́ー😀",
      "NEAR",
      "AND",
      "NOT",
      "summary:",
      "rate",
      "\ud800",
    );
    const property = fc.asyncProperty(fc.string({ unit }), fc.boolean(), async (text, prefix) => {
      const { entries, total } = await findEntries(repo.dir, { text, prefix });
      expect(entries).toHaveLength(total);
      const sample = `${text} the rate 缓存`;
      expect(
        highlight(sample, text)
          .map((segment) => segment.text)
          .join(""),
      ).toBe(sample);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("an overlong query is refused", async () => {
    await expect(summaries(repo, "a ".repeat(1001))).rejects.toThrow(/2000 characters at most/);
  });

  test.each([
    ["Keeping the jobs", "why keep a job", "[Keeping] the [jobs]"],
    ["parseHTTPHeader", "http", "parse[HTTP]Header"],
    ["a deployment", "deploym", "a [deployment]"],
    ["rate, or the rate limit", '"rate limit" -or', "rate, or the [rate limit]"],
    ["使用缓存会话", "缓存会", "使用[缓存会]话"],
    ["使用缓存", "缓", "使用[缓]存"],
  ])("highlights %s for %s", (text, query, expected) => {
    expect(
      highlight(text, query)
        .map((part) => (part.match ? `[${part.text}]` : part.text))
        .join(""),
    ).toBe(expected);
  });
});

test("a title outranks a reason, which outranks a path; what was replaced comes last", async () => {
  const ranked = tempRepo();
  append(
    ranked,
    line(1, "old cache", reason("cache cache")),
    line(2, "the cache", { supersedes: ["00000001"] }),
    line(3, "in reason", reason("cache")),
    line(4, "in path", { files: ["cache"] }),
  );
  expect(await summaries(ranked, "cache")).toEqual(["the cache", "in reason", "in path", "old cache"]);
  expect(await findEntries(ranked.dir, { text: "cache", limit: 1, offset: 1 })).toMatchObject({
    entries: [{ summary: "in reason" }],
    total: 4,
  });
  expect(await findEntries(ranked.dir, { text: "cache", offset: 9 })).toMatchObject({
    entries: [],
    total: 4,
  });
});

test("among thousands of matches, the rare word and the title still win, and pages do not overlap", async () => {
  const big = tempRepo();
  append(
    big,
    line(0, "common rare"),
    line(1, "common"),
    ...Array.from({ length: 6000 }, (_, n) => line(n + 2, `n${n}`, reason("common"))),
  );
  const first = await findEntries(big.dir, { text: "common rare", limit: 3 });
  expect(first.total).toBe(6002);
  expect(first.entries.slice(0, 2).map(({ summary }) => summary)).toEqual(["common rare", "common"]);
  const pages = [0, 2500, 5000].map((offset) => summaries(big, { text: "common", limit: 2500, offset }));
  expect(new Set((await Promise.all(pages)).flat()).size).toBe(6002);
});

describe("filters", () => {
  test.each([
    [{ path: "app/[id]/page.tsx" }, ["deployment"]],
    [{ path: "./src/" }, ["fix(ui): accents"]],
    [{ path: "src/u" }, []],
    [{ path: "**/*.tsx" }, ["deployment"]],
    [{ branch: "main" }, ["queue"]],
    [{ type: "Fix" }, ["fix(ui): accents"]],
    [{ kind: "bugs" }, ["fix(ui): accents"]],
    [{ since: "2026-01-01T00:02:00Z", until: "2026-01-01T08:03:00+08:00" }, ["limit", "rate"]],
    [{ until: "2026-01-01", text: "postgres" }, ["queue"]],
    [{ since: "2026-01-02" }, []],
    [{ status: "reverted" }, []],
  ])("%o", async (query, expected) => expect(await summaries(repo, query)).toEqual(expected));

  test("a bad date says so", () => expect(summaries(repo, { since: "soon" })).rejects.toThrow(/not a date/));

  test("the author comes from git", async () => {
    const team = tempRepo();
    commitEntry(team, 1, "first");
    team.git("config", "user.name", "Émile");
    commitEntry(team, 2, "second");
    expect(await summaries(team, { author: "émi" })).toEqual(["second"]);
    expect(await summaries(team, { author: "@example.com" })).toEqual(["second", "first"]);
  });

  test("activity and the overview count what a list shows", async () => {
    expect(await getActivity(repo.dir, { text: "redis" })).toEqual([
      { day: "2026-01-01", entries: 3, decisions: 3, bugs: 0 },
    ]);
    expect(await getOverview(repo.dir)).toMatchObject({
      capturing: true,
      entries: 7,
      decisions: 5,
      bugs: 1,
      branches: ["main"],
      types: ["fix"],
    });
  });
});

test("other tools' histories open whole", async () => {
  const foreign = tempRepo();
  cpSync(
    new URL("../../../history/src/read/fixtures", import.meta.url),
    join(foreign.dir, ".context/history"),
    { recursive: true, filter: (path) => !path.endsWith("standalone.jsonl") },
  );
  foreign.write({ "src/api/users.ts": "", "src/api/v2/users.ts": "", "src/export/csv.ts": "" });
  const { total, unreadable } = await findEntries(foreign.dir);
  expect(total).toBe(14);
  expect(unreadable).toMatchObject([{ file: ".context/history/damaged.jsonl", line: 10 }]);
  for (const word of ["Redis", "毫秒", "retype", "kilobytes"])
    expect(await summaries(foreign, word)).toHaveLength(1);
  for (const path of ["src/api/users.ts", "src/export/csv.ts"]) {
    expect(await summaries(foreign, { path })).toEqual(["feat: export invoices as CSV | XLSX"]);
  }
  expect(await summaries(foreign, { path: "src/api/v2/users.ts" })).toEqual([]);
  expect((await getEntry(foreign.dir, "5d1ae618")).entry.bugs[0].root_cause).toBe("把秒当成了毫秒");
});

test("an entry is found by any distinct part of its id or commit, with its related entries", async () => {
  const small = tempRepo();
  const sha = commitEntry(small, 1, "pool connections", { files: ["db.ts"] });
  commitEntry(small, 2, "retry on deadlock", { files: ["db.ts"] });
  commitEntry(small, 3, "new logo", { files: ["logo.svg"] });
  for (const reference of [id(1).toUpperCase(), "00000001", sha, sha.slice(0, 7)]) {
    expect(await getEntry(small.dir, reference)).toMatchObject({
      entry: { context_id: id(1) },
      related: [{ context_id: id(2) }],
    });
  }
  for (const reference of ["019d95c4", "", "%", "../x"])
    expect(await getEntry(small.dir, reference)).toBeUndefined();
});
