import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { append, id, line } from "../fixtures/repo.ts";
import { alignLines } from "./align-lines.ts";
import { annotateLines } from "./browse.ts";
import { openCheckout } from "./explain.ts";
import { explainBranch, explainCode, explainTrace } from "./lazy.ts";

const text = (...lines) => `${lines.join("\n")}\n`;
const CODE = ["const store = postgres();", "const retries = 3;", "const timeout = 30;", "export { store };"];

/** Commits `files` with an entry whose one decision is `title`. */
function decide(repo, n, title, files, more = {}) {
  const entry = line(n, `entry ${n}`, {
    files: Object.keys(files),
    decisions: [{ title, why: "Reasons" }],
    ...more,
  });
  return repo.commit(`entry ${n}\n\nContext-Id: ${id(n)}`, {
    ...files,
    [`.context/history/entries/${n}.jsonl`]: entry,
  });
}

const titlesOf = (entries) => entries.flatMap(({ decisions }) => decisions.map(({ title }) => title));
const why = async (repo, path, start?, end?) =>
  titlesOf((await explainCode(repo.dir, { path, start, end })).entries);

function project() {
  const repo = tempRepo();
  decide(repo, 1, "Postgres", { "src/queue.ts": text(...CODE) });
  decide(repo, 2, "Five tries", { "src/queue.ts": text(...CODE.with(1, "const retries = 5;")) });
  return repo;
}

test("a line has the entry of the commit that wrote it; a range and a file have all, newest first", async () => {
  const repo = project();
  expect(await why(repo, "src/queue.ts", 1)).toEqual(["Postgres"]);
  expect(await why(repo, "./src/queue.ts", 2)).toEqual(["Five tries"]);
  const { entries, explained } = await explainCode(join(repo.dir, "src"), {
    path: "src/queue.ts",
    start: 1,
    end: 99,
  });
  expect(explained).toBe(true);
  expect(entries.map(({ lines }) => lines.map(({ start, end }) => `${start}-${end}`))).toEqual([
    ["2-2"],
    ["1-1", "3-4"],
  ]);
  for (const path of ["src/queue.ts", "src/", "."])
    expect(await why(repo, path)).toEqual(["Five tries", "Postgres"]);
});

test("renames of a file and a folder are followed, but not into another file of the old name, nor a copy's source", async () => {
  const repo = project();
  repo.git("mv", "src", "lib");
  expect(await why(repo, "lib/queue.ts", 2)).toEqual(["Five tries"]);
  repo.commit("move");
  repo.git("mv", "lib/queue.ts", 'lib/队列 "a".ts');
  repo.commit("rename");
  decide(repo, 3, "Unrelated", { "src/queue.ts": "other\n" });
  decide(repo, 4, "Copied", { "copy.ts": repo.read('lib/队列 "a".ts') });
  expect(await why(repo, 'lib/队列 "a".ts', 1)).toEqual(["Postgres"]);
  const moves = ['Move lib/queue.ts to lib/队列 "a".ts', "Move src/queue.ts to lib/queue.ts"];
  expect(await why(repo, 'lib/队列 "a".ts')).toEqual(["Five tries", "Postgres", ...moves]);
  expect(await why(repo, "lib")).toEqual(["Five tries", "Postgres", ...moves]);
  expect(await why(repo, "copy.ts")).toEqual(["Copied"]);
});

test("uncommitted lines shift the others, a new one has no reason, and a deleted file keeps its own", async () => {
  const repo = project();
  repo.write({
    "src/queue.ts": text(
      "// new",
      ...CODE.with(1, "const retries = 5;").with(2, "const timeout = 1;"),
    ).replaceAll("\n", "\r\n"),
  });
  expect(await explainCode(repo.dir, { path: "src/queue.ts", start: 1 })).toMatchObject({
    entries: [],
    explained: false,
    remarks: ["Not committed yet: line 1."],
  });
  expect(await why(repo, "src/queue.ts", 3)).toEqual(["Five tries"]);
  expect(await explainCode(repo.dir, { path: "src/queue.ts", start: 4 })).toMatchObject({
    entries: [{ context_id: id(1) }],
    remarks: [expect.stringContaining("What was there before")],
  });
  rmSync(join(repo.dir, "src"), { recursive: true });
  expect(await why(repo, "src/queue.ts", 2)).toEqual(["Five tries"]);
  repo.git("commit", "-am", "delete");
  expect(await why(repo, "src/queue.ts", 2)).toEqual(["Five tries"]);
  expect(await why(repo, "src/queue.ts")).toEqual(["Five tries", "Postgres", "Remove export store"]);
});

test("formatting is looked past, also with a damaged list of commits and a configured one that is missing", async () => {
  const repo = project();
  decide(repo, 3, "Indent", { "src/queue.ts": repo.read("src/queue.ts").replace(/^c/gm, "  c") });
  const sha = decide(repo, 4, "No semicolons", {
    "src/queue.ts": repo.read("src/queue.ts").replaceAll(";", ""),
  });
  expect(await why(repo, "src/queue.ts", 2)).toEqual(["No semicolons", "Five tries"]);
  repo.git("config", "blame.ignoreRevsFile", "missing");
  const list = `\ufeff${sha.toUpperCase()} # style\r\nnonsense\r\n${"a".repeat(40)}\r\n`;
  for (const encoding of ["utf8", "utf16le"] as const) {
    repo.write({ ".git-blame-ignore-revs": Buffer.from(list, encoding) });
    expect(await why(repo, "src/queue.ts", 2)).toEqual(["Five tries"]);
  }
});

test("what is about another file is never this one's reason: in a hosted squash, in one entry, or in a squashed entry", async () => {
  const repo = tempRepo();
  const about = (title, files?) => ({ title, why: "Reasons", files });
  append(
    repo,
    line(1, "a", { files: ["a.ts"], decisions: [about("A")] }),
    line(2, "b and c", { files: ["b.ts", "c.ts"], decisions: [about("B", ["b.ts"]), about("B and C")] }),
    line(3, "d", { files: ["d.ts"], decisions: [about("D")] }),
    line(4, "e", { files: ["e.ts"], decisions: [about("E")] }),
    line(5, "d and e", {
      files: ["d.ts", "e.ts"],
      decisions: [about("D"), about("E")],
      git: { trailers: { "Context-Refs": `${id(3)}, ${id(4)}` } },
    }),
  );
  repo.git("add", ".context");
  repo.commit("All of it (#7)", Object.fromEntries([..."abcdef"].map((name) => [`${name}.ts`, `${name}\n`])));
  const expected = { a: ["A"], b: ["B", "B and C"], c: ["B and C"], d: ["D"], f: [] };
  for (const [name, titles] of Object.entries(expected)) {
    expect([await why(repo, `${name}.ts`, 1), await why(repo, `${name}.ts`)]).toEqual([titles, titles]);
  }
});

test("when a hosted squash joins two entries about one file, both are shown, and the doubt is too", async () => {
  const repo = tempRepo();
  append(repo, ...[1, 2].map((n) => line(n, `entry ${n}`, { files: ["a.ts"] })));
  repo.git("add", ".context");
  repo.commit("Both (#7)", { "a.ts": "a\nb\n" });
  expect(await explainCode(repo.dir, { path: "a.ts", start: 1 })).toMatchObject({
    total: 2,
    remarks: [expect.stringContaining("cannot tell which")],
  });
});

test("a comment is the reason for the block below it, not for the rest of the file", async () => {
  const repo = tempRepo();
  const rationale = "Sorted here, because the API returns any order.";
  const code = text("// Sorted here, because the API", "// returns any order.", "sort();", "", "other();");
  decide(
    repo,
    1,
    "",
    { "a.ts": code },
    { decisions: [{ title: "Sorted", rationale, source: "comment", files: ["a.ts"] }] },
  );
  expect([await why(repo, "a.ts", 3), await why(repo, "a.ts", 5), await why(repo, "a.ts")]).toEqual([
    ["Sorted"],
    [],
    ["Sorted"],
  ]);
});

test("active entries come first, and what replaced the others comes along", async () => {
  const repo = project();
  decide(repo, 3, "Backoff", { "other.ts": "x\n" }, { supersedes: [id(2)] });
  const { entries, replacements } = await explainCode(repo.dir, { path: "src/queue.ts" });
  expect(entries.map(({ status }) => status)).toEqual(["active", "superseded"]);
  expect(titlesOf(replacements)).toEqual(["Backoff"]);
});

test("before init it reads git log, and the edge of a shallow clone is nobody's reason", async () => {
  const repo = tempRepo();
  repo.commit("feat: keep jobs in Postgres\n\nReason: one backup covers both", { "a.ts": "a\n" });
  repo.commit("feat: add b\n\nReason: it is about b", { "b.ts": "b\n" });
  expect(await explainCode(repo.dir, { path: "a.ts", start: 1 })).toMatchObject({
    capturing: false,
    entries: [{ decisions: [{ rationale: "one backup covers both" }] }],
  });
  expect(repo.git("status", "--porcelain")).toBe("");
  repo.git("clone", "-q", "--depth=1", pathToFileURL(repo.dir).href, "../shallow");
  for (const start of [1, undefined]) {
    expect(await explainCode(join(repo.dir, "../shallow"), { path: "a.ts", start })).toMatchObject({
      entries: [],
      remarks: [expect.stringContaining("--unshallow")],
    });
  }
});

test("no command that the repository configures is run", async () => {
  const repo = project();
  repo.commit("attributes", { ".gitattributes": "*.ts diff=x filter=x\n" });
  const script = join(repo.dir, "../mark.sh");
  repo.write({
    "../mark.sh": `#!/bin/sh\ntouch "${repo.dir}/ran"\n`,
    "src/queue.ts": text("new", ...CODE),
    "new.ts": "",
  });
  chmodSync(script, 0o755);
  for (const key of [
    "diff.x.textconv",
    "diff.x.command",
    "diff.external",
    "filter.x.clean",
    "core.fsmonitor",
  ]) {
    repo.git("config", key, script);
  }
  for (const path of ["src/queue.ts", "src", "new.ts"]) await why(repo, path);
  await explainTrace(repo.dir, "at run (/app/src/queue.ts:2:1)");
  await explainBranch(repo.dir, "HEAD~2");
  expect(repo.has("ran")).toBe(false);
});

test("a wrong path or line is named", async () => {
  const repo = project();
  repo.commit("image", { "a.png": Buffer.from([0, 1]) });
  await expect(why(repo, "nope.ts")).rejects.toThrow("not in this repository");
  await expect(why(repo, "../x")).rejects.toThrow("outside the repository");
  await expect(why(repo, "src/queue.ts", 5)).rejects.toThrow("ends at line 4");
  await expect(why(repo, "src/queue.ts", 3, 2)).rejects.toThrow("count from 1");
  await expect(why(repo, "src", 1)).rejects.toThrow("is a folder");
  await expect(why(repo, "a.png", 1)).rejects.toThrow("binary");
});

test("a branch has its own entries, and the earlier ones on the lines that it changes and on no others", async () => {
  const repo = project();
  repo.git("switch", "-c", "topic");
  decide(repo, 3, "Nine tries", { "src/queue.ts": text(...CODE.with(1, "const retries = 9;"), "more();") });
  repo.git("switch", "main");
  decide(repo, 4, "Meanwhile", { "b.ts": "b\n" });
  repo.git("switch", "topic");
  repo.git("merge", "main");
  const { own, earlier } = await explainBranch(repo.dir);
  expect([titlesOf(own), titlesOf(earlier)]).toEqual([["Nine tries"], ["Five tries"]]);
  await expect(explainBranch(repo.dir, "--all")).rejects.toThrow("not a branch or commit");
});

test("a line that a revert brought back has its first reason, also for a branch and in a file's margin", async () => {
  const repo = project();
  repo.git("revert", "--no-edit", "HEAD");
  const range = { start: 2, end: 2 };
  const { entries } = await annotateLines(await openCheckout(repo.dir), "src/queue.ts", range, {});
  const restored = [
    { context_id: id(1), lines: [range] },
    { origin: "git-log", summary: expect.stringMatching(/^Revert/) },
  ];
  expect(entries).toMatchObject(restored);
  decide(repo, 3, "Nine tries", { "src/queue.ts": text(...CODE.with(1, "const retries = 9;")) });
  expect((await explainBranch(repo.dir, "HEAD^")).earlier).toMatchObject(restored);
});

test("code that was moved, twice, keeps its reasons; a copy and a line that is alike by chance do not get them", async () => {
  const repo = tempRepo();
  const block = [
    "function wait(attempt) {",
    "const pause = base * 2 ** attempt;",
    "return sleep(pause + jitter());",
    "}",
  ];
  const rest = Array.from({ length: 20 }, (_, n) => `export const other${n} = ${n};`);
  decide(repo, 1, "Back off", { "a.ts": text(...rest, ...block), "b.ts": text(...rest.toReversed()) });
  const tuned = block.with(1, "const pause = base * 3 ** attempt;");
  const stays = { title: "A comment that stays behind", source: "comment", files: ["a.ts"] };
  decide(repo, 2, "", { "a.ts": text(...rest, ...tuned) }, { decisions: [{ title: "Triple" }, stays] });
  decide(repo, 3, "Copied", { "copy.ts": text(...tuned) });
  decide(repo, 4, "Split", {
    "a.ts": text(...rest),
    "b.ts": text(...tuned.map((code) => `  ${code}`), ...rest.toReversed()),
    "alike.ts": text("function other() {", tuned[2], "}"),
  });
  decide(repo, 5, "Split again", { "b.ts": text(...rest.toReversed()), "c.ts": text("// Waits", ...tuned) });
  const { entries, remarks } = await explainCode(repo.dir, { path: "c.ts", start: 3 });
  expect(titlesOf(entries)).toEqual(["Triple", "Split again", "Split"]);
  expect(remarks).toEqual(["b.ts", "a.ts"].map((name) => expect.stringContaining(`from ${name}: line 3 (`)));
  expect(await why(repo, "c.ts")).toEqual(["Split again", "Triple", "Back off", "Split"]);
  expect([await why(repo, "c.ts", 1), await why(repo, "copy.ts", 2), await why(repo, "alike.ts", 2)]).toEqual(
    [["Split again"], ["Copied"], ["Split"]],
  );
});

test("aligned lines cover the file on disk in order, and unedited ones are the committed ones", () => {
  const lines = fc.array(fc.constantFrom(..."abcdefg"), { maxLength: 12 });
  const slice = (all, { start, end }) => all.slice(start - 1, end);
  fc.assert(
    fc.property(lines, lines, (committed, disk) => {
      const stretches = alignLines(committed, disk);
      expect(stretches.flatMap((stretch) => slice(disk, stretch.disk))).toEqual(disk);
      for (const stretch of stretches.filter(({ edited }) => !edited)) {
        expect(slice(disk, stretch.disk)).toEqual(slice(committed, stretch.committed));
      }
    }),
    { seed: 1 },
  );
});
