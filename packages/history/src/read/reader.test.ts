import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contextEntrySchema } from "../schema.ts";
import { appendLines } from "../store/lines.ts";
import { readTime } from "./dates.ts";
import { MAX_LINE_BYTES } from "./lines.ts";
import { normaliseEntry } from "./normalise.ts";
import { readHistory } from "./reader.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url));
const line = (id, more = {}) => JSON.stringify({ id, summary: `summary ${id}`, ...more });

async function read(content, chunkSize = 65536) {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
  const items = [];
  for await (const item of readHistory("h.jsonl", chunks)) items.push(item);
  const found = items.filter((item) => item.entry);
  return {
    found,
    entries: found.map(({ entry }) => entry),
    ids: found.map(({ entry }) => entry.context_id),
    bad: items.filter((item) => item.reason),
  };
}

describe("the shapes of real files", () => {
  test("an entry in the 1.0.0 shape loses nothing", async () => {
    const written = JSON.parse(fixture("nested").toString().split("\n")[0]);
    delete written.git.commit_sha;
    const { found } = await read(fixture("nested"));
    expect(found[0].entry).toEqual(written);
    expect(found[0].extras).toBeUndefined();
    expect(contextEntrySchema.safeParse(found[0].entry).success).toBe(true);
  });

  test("entries without a commit lose nothing", async () => {
    const written = fixture("standalone").toString().trim().split("\n");
    const { entries } = await read(fixture("standalone"));
    expect(entries).toEqual(written.map((text) => JSON.parse(text)));
    expect(entries.map(({ standalone }) => standalone)).toEqual(["abandoned", "superseding"]);
  });

  test("other key names, single objects and {path, op}", async () => {
    const { entries } = await read(fixture("nested"));
    expect(entries[1]).toMatchObject({
      context_id: "5D1AE618-42E5-4F61-B848-000000000002",
      decisions: [{ title: "统一用毫秒", rejected_alternatives: [{ option: "保留秒", reason: "" }] }],
      bugs: [{ symptom: "缓存立即失效", root_cause: "把秒当成了毫秒", lesson: "单位写进变量名" }],
      changes: { files: ["src/cache.ts"] },
      tests: [],
    });
  });

  test("flat records keep their extras, and claim no test result", async () => {
    const { found, entries } = await read(fixture("flat"));
    expect(entries[0]).toMatchObject({
      created_at: "2026-05-10T13:10:50+08:00",
      git: { branch: "feat/export" },
      changes: { files: ["src/export/", "src/api/*.ts"] },
      tests: [{ command: "export.test.ts passes", result: "" }],
    });
    expect(found[0].extras).toEqual({ type: "feat", risk: "Spreadsheets may retype long numbers" });
    expect(entries[1].decisions[0]).toMatchObject({
      title: "Use Intl for dates",
      rationale: "Saves seventy kilobytes",
    });
    expect(entries[2]).toMatchObject({ created_at: "", tests: [] });
  });

  test("empty ids are not merged, and empty strings make no decision or bug", async () => {
    const { entries, ids } = await read(fixture("table-rows"));
    expect(new Set(ids).size).toBe(2);
    expect(entries.map(({ decisions, bugs }) => [decisions.length, bugs.length])).toEqual([
      [1, 0],
      [0, 0],
    ]);
    expect(entries[0].git.commit_sha).toBe("b".repeat(40));
  });

  test("a damaged file loses only its cut-off line", async () => {
    const { ids, entries, bad } = await read(fixture("damaged"));
    expect(ids.map((id) => id.slice(-2))).toEqual(["11", "12", "13", "14", "15", "16", "11", "17"]);
    expect(entries[3].summary).toBe("match names with \\w+");
    expect(bad).toEqual([{ file: "h.jsonl", line: 10, reason: "the record is cut off" }]);
  });

  test("a newer version is read as far as it is understood", () => {
    const record = {
      schema_version: "2.0.0",
      summary: "s",
      mood: "calm",
      decisions: [{ title: "t", votes: 3 }],
    };
    expect(normaliseEntry(record)).toMatchObject({
      entry: { schema_version: "1.0.0", decisions: [{ title: "t" }] },
      extras: { mood: "calm", decisions: [{ votes: 3 }] },
    });
  });
});

describe("a file as people save it", () => {
  const clean = Buffer.concat(["nested", "flat", "table-rows"].map(fixture)).toString();
  const records = clean
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text));
  const utf16 = Buffer.from(`\uFEFF${clean}`, "utf16le");
  test.each(
    Object.entries({
      crlf: clean.replaceAll("\n", "\r\n"),
      cr: clean.replaceAll("\n", "\r"),
      glued: clean.replaceAll("\n", ""),
      "a BOM on every line": clean.replace(/^/gm, "\uFEFF"),
      "UTF-16": utf16,
      "UTF-16, big-endian": Buffer.from(utf16).swap16(),
      pretty: records.map((record) => JSON.stringify(record, null, 2)).join("\n"),
      "pretty and glued": records.map((record) => JSON.stringify(record, null, "\t")).join(""),
      "an array": JSON.stringify(records),
      "a pretty array": JSON.stringify(records, null, 2),
      "trailing commas": clean.replace(/}$/gm, ",},"),
      "other key order": records
        .map((record) => JSON.stringify(Object.fromEntries(Object.entries(record).reverse())))
        .join("\n"),
    }),
  )("%s", async (_name, content) => {
    const { entries, bad } = await read(content, 7);
    expect(bad).toEqual([]);
    expect(entries).toEqual((await read(clean)).entries);
  });

  test.each([
    ["GBK", Buffer.from([0xbb, 0xba, 0xb4, 0xe6])],
    ["one stray byte", Buffer.concat([Buffer.from("使用缓存"), Buffer.from([0xff])])],
  ])("a line with %s is reported, and hides no other", async (_name, summary) => {
    const parts = [`${line("a")}\n{"summary":"`, summary, `"}\n${line("b")}\n`];
    const { ids, bad } = await read(Buffer.concat(parts.map((part) => Buffer.from(part))), 7);
    expect(ids).toEqual(["a", "b"]);
    expect(bad).toEqual([{ file: "h.jsonl", line: 2, reason: "not UTF-8 text. Save the file as UTF-8" }]);
  });

  test("UTF-16 with no BOM is reported", async () => {
    const { ids, bad } = await read(Buffer.from(`${line("a")}\n`, "utf16le"));
    expect([ids, bad[0].reason]).toEqual([[], "not UTF-8 text. Save the file as UTF-8"]);
  });

  test.each([
    ["\r\n", false],
    ["\r\n", true],
    ["", false],
    ["", true],
  ])("entries that commits appended to UTF-16 ending in %j are read (big-endian: %s)", async (end, swap) => {
    const saved = Buffer.from(`\uFEFF${line("a", { summary: "上线 😀" })}${end}`, "utf16le");
    const { ids, bad } = await read(appendLines(swap ? saved.swap16() : saved, [line("b"), line("c")]), 7);
    expect([ids, bad]).toEqual([["a", "b", "c"], []]);
  });
});

describe("damage costs no other record", () => {
  test.each([
    ["prose", "hello", "not a JSON record"],
    ["cut off in a list", '{"id":"x","decisions":[', "the record is cut off"],
    ["cut off when pretty", '{\n  "id": "x",\n  "git": {', "the record is cut off"],
    ["bad JSON", '{"id" "x"}', "not valid JSON"],
    ["no entry", "{}", "the record has no summary"],
    ["too long", line("x", { note: "a".repeat(MAX_LINE_BYTES) }), "over the limit of 4 MB"],
    ["too deep", `{"summary":"s","a":${"[".repeat(9000)}${"]".repeat(9000)}}`, "nested over 64 levels deep"],
  ])("%s", async (_name, damage, reason) => {
    const { ids, bad } = await read(`${line("a")}\n${damage}\n${line("b")}\n`);
    expect(ids).toEqual(["a", "b"]);
    expect(bad).toEqual([{ file: "h.jsonl", line: 2, reason }]);
  });

  test("wherever a record is cut, the next one is read, even on the same line", async () => {
    const whole = fixture("nested").toString().split("\n")[0];
    for (let cut = 1; cut < whole.length; cut++) {
      for (const between of ["\n", ""]) {
        const { ids, bad } = await read(`${whole.slice(0, cut)}${between}${line("next")}\n${line("last")}\n`);
        expect({ cut, ids, bad: bad[0]?.line }).toEqual({ cut, ids: ["next", "last"], bad: 1 });
      }
    }
  });

  test("any line between two records", async () => {
    const junk = fc.string({ unit: fc.constantFrom(...'{}[]",:\\ a1\t\r'), maxLength: 30 });
    const property = fc.asyncProperty(junk, fc.integer({ min: 1, max: 50 }), async (text, chunkSize) => {
      const { ids } = await read(`${line("a")}\n${text}\n  ${line("b")}\n`, chunkSize);
      expect(ids).toEqual(["a", "b"]);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("any JSON in any field gives the 1.0.0 shape", () => {
    const names = [
      "id",
      "date",
      "git",
      "producer",
      "decisions",
      "bugs",
      "tests",
      "changes",
      "privacy",
      "supersedes",
    ];
    const record = fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 3 }));
    const valid = { context_id: "019d95c4-4bd3-7f43-a426-000000000001", created_at: "2026-01-01T00:00:00Z" };
    const property = fc.property(record, (fields) => {
      const { entry } = normaliseEntry({ ...fields, summary: "s" });
      expect(entry.context_id).not.toBe("");
      expect(contextEntrySchema.safeParse({ ...entry, ...valid }).error).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each([
  ["2026-03-16", "2026-03-16T00:00:00Z"],
  ["2026/3/6 9:05", "2026-03-06T09:05:00Z"],
  ["2026-06-07T01:14:12.0424662+08:00", "2026-06-07T01:14:12.0424662+08:00"],
  ["2026-05-10 13:10:50 -0530", "2026-05-10T13:10:50-05:30"],
  ["Sun May 10 13:10:50 2026 +0800", "2026-05-10T05:10:50Z"],
  ["10 May 2026 13:10:50 +08:00", "2026-05-10T05:10:50Z"],
  [1778389850, "2026-05-10T05:10:50Z"],
  ["16/03/2026", "2026-03-16T00:00:00Z"],
  ["3/16/2026 09:30", "2026-03-16T09:30:00Z"],
  ["01.02.2026", "2026-02-01T00:00:00Z"],
  ["2026年3月16日", "2026-03-16T00:00:00Z"],
  ["2026-02-30", undefined],
  ["01/02/2026", undefined],
  ["soon", undefined],
])("the date %s", (written, expected) => expect(readTime(written)).toBe(expected));

test("a decision or bug under unknown keys keeps its text, and one with no text is none", () => {
  const blank = [{ title: " " }, { source: "note", files: ["a.ts"] }];
  const fields = { summary: "map", decisions: { cache: "Use LRU" }, bugs: [...blank, { login: "Hangs" }] };
  expect(normaliseEntry(fields)).toMatchObject({
    entry: { decisions: [{ title: "cache: Use LRU" }], bugs: [{ symptom: "login: Hangs" }] },
  });
  expect(normaliseEntry({ summary: "none", decisions: blank }).entry.decisions).toEqual([]);
});
