import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findRepo, ObjectReader } from "@whytrail/git";
import { filesSeenClean, projectRedactor, watchFiles } from "@whytrail/history";
import { createRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { addNote } from "./add.ts";
import { notesForCommit } from "./match/for-commit.ts";
import { writePreview } from "./preview.ts";
import { rewriteLog } from "./storage/log-file.ts";
import { consumeNotes, countAllNotes, listNotes, removeNote } from "./store.ts";

const FOLDER = ".context/current/branches/main";
const LOG = `${FOLDER}/session.log`;

async function setUp({ initArgs = [], commit = true } = {}) {
  const test = tempRepo(initArgs);
  test.write({ ".context/config.json": '{"redact":{"deny":["bluebird"]}}' });
  if (commit) test.commit("init", { ".context/config.json": test.read(".context/config.json") });
  const repo = await findRepo(test.dir);
  return {
    test,
    repo,
    log: (text, files) => addNote(repo, { text, files }),
    texts: async () => (await listNotes(repo)).map((note) => note.text),
    take: (files = [], budgetBytes = 200_000) =>
      notesForCommit(repo, projectRedactor(repo), {
        changes: files.map((path) => ({ path })),
        reader: new ObjectReader(repo.root),
        kind: "commit",
        budgetBytes,
      }),
  };
}
const titles = ({ notes }) => notes.map((note) => note.findings.decisions[0].title);

describe("adding", () => {
  it("redacts before writing, and leaves the work tree clean", async () => {
    const { test, repo, log } = await setUp();
    const note = await log("Ship bluebird");
    expect(test.read(LOG)).toBe(`## ${note.time}\nShip [REDACTED]\n\n`);
    expect(test.git("status", "--porcelain")).toBe("");
    expect(await listNotes(repo)).toEqual([note]);
  });

  it("refuses an empty note, one over 1 MB, and any before init", async () => {
    const { test, log } = await setUp();
    await expect(log(" \n")).rejects.toThrow("empty");
    await expect(log("字".repeat(350_000))).rejects.toThrow("over 1 MB");
    expect(test.has(LOG)).toBe(false);
    await expect(addNote(await findRepo(tempRepo().dir), { text: "x" })).rejects.toThrow("whytrail init");
  });

  it("works in a sparse checkout that leaves .context out", async () => {
    const { test, log, texts } = await setUp();
    test.git("sparse-checkout", "set", "src");
    expect(test.has(".context/config.json")).toBe(false);
    await log("A");
    expect(await texts()).toEqual(["A"]);
  });

  it.each([["by hand"], [Buffer.from("\ufeffby hand\r\n", "utf16le")]])("appends to %j", async (content) => {
    const { test, log, texts } = await setUp();
    test.write({ [LOG]: content });
    await log("A");
    expect(await texts()).toEqual(["by hand", "A"]);
  });

  it.each([
    ["a code page", Buffer.from("\n## caf\xe9\n", "latin1")],
    ["appended UTF-16", Buffer.from("by hand\r\n", "utf16le")],
  ])("leaves a log with %s as it is, and keeps the notes that it knew", async (_, added) => {
    const { test, repo, log, texts, take } = await setUp();
    const { id } = await log("A");
    const path = join(test.dir, LOG);
    const good = readFileSync(path);
    appendFileSync(path, added);
    const message = `${LOG} is not UTF-8 text. Save it as UTF-8.`;
    await expect(log("B")).rejects.toThrow(message);
    await expect(removeNote(repo, id)).rejects.toThrow(message);
    expect([await texts(), (await take()).notes]).toEqual([["A"], []]);
    expect(readFileSync(path)).toEqual(Buffer.concat([good, added]));
    test.write({ [LOG]: `${good}\n## café\n` });
    expect(await texts()).toEqual(["A", expect.stringContaining("café")]);
  });

  it.skipIf(process.platform === "win32")("neither reads nor writes through a symbolic link", async () => {
    const { test, log, texts } = await setUp();
    test.write({ "../outside/branches/main/session.log": "private" });
    symlinkSync("../../outside", join(test.dir, ".context/current"));
    expect(await texts()).toEqual([]);
    await expect(log("A")).rejects.toThrow("symbolic link");
    expect(readdirSync(join(test.dir, "../outside"))).toEqual(["branches"]);
  });

  it.each(["999999999 gone", `${process.pid} stuck`])("breaks the stale lock %j", async (holder) => {
    const { test, log, texts } = await setUp();
    test.write({ ".context/current/notes.lock": holder });
    await log("A");
    expect(await texts()).toEqual(["A"]);
    expect(test.has(".context/current/notes.lock")).toBe(false);
  });
});

describe("a commit", () => {
  it("takes a note with files only along with one of them", async () => {
    const { log, take } = await setUp();
    await log("Any");
    await log("File", ["a, b.ts", "c.ts"]);
    await log("Folder", ["src/"]);
    expect(titles(await take(["src2/x.ts"]))).toEqual(["Any"]);
    expect(titles(await take(["a, b.ts", "src/deep/x.ts"]))).toEqual(["Any", "File", "Folder"]);
  });

  it("matches an absolute path, a pattern and a path that was redacted", async () => {
    const { test, log, take } = await setUp();
    test.write({ [LOG]: `## Absolute\nFiles: ${join(test.dir, "a.ts")}\n## Pattern\nFiles: src/*.ts\n` });
    await log("Hidden", ["bluebird/b.ts"]);
    expect(titles(await take(["other.ts"]))).toEqual([]);
    expect(titles(await take(["a.ts", "src/x.ts", "bluebird/b.ts"]))).toEqual([
      "Absolute",
      "Pattern",
      "Hidden",
    ]);
  });

  it("leaves what does not fit, without holding up the rest", async () => {
    const { log, take } = await setUp();
    await log(`Huge\n${"Word ".repeat(60_000)}`);
    await log("Small");
    const taken = await take();
    expect([titles(taken), taken.overBudget]).toEqual([["Small"], 1]);
    expect(await take([], 10)).toEqual({ notes: [], overBudget: 2, passed: 0 });
  });

  it("consumes exactly its notes, keeps a redacted copy, and can do so twice", async () => {
    const { test, repo, log, texts, take } = await setUp();
    await log("Waits", ["a.ts"]);
    appendFileSync(join(test.dir, LOG), "## 2026-03-02\nShip bluebird\n");
    const notes = (await listNotes(repo)).slice(1);
    await writePreview(repo);
    appendFileSync(join(test.dir, LOG), "added by hand\n");
    await log("Later");
    await consumeNotes(repo, notes);
    await consumeNotes(repo, notes);
    expect(await texts()).toEqual(["Waits\n**Files**: a.ts", "added by hand", "Later"]);
    expect(test.has(`${FOLDER}/uncommit.md`)).toBe(false);
    const copy = JSON.parse(test.read(".git/whytrail/consumed-notes.jsonl"));
    const fixture = JSON.parse(
      readFileSync(new URL("fixtures/consumed-notes.jsonl", import.meta.url), "utf8"),
    );
    expect([copy.text, Object.keys(copy)]).toEqual(["Ship [REDACTED]", Object.keys(fixture)]);
    await consumeNotes(repo, (await take(["a.ts"])).notes);
    expect(await countAllNotes(repo)).toBe(0);
  });

  it.skipIf(process.platform === "win32")(
    "keeps a line appended while the log is being replaced",
    async () => {
      const { test, repo, log, texts } = await setUp();
      await log("A");
      rewriteLog(repo, FOLDER, () => {
        appendFileSync(join(test.dir, LOG), "Late\n");
        return [];
      });
      expect(await texts()).toEqual(["Late"]);
    },
  );

  it("starts no git process", async () => {
    const { test, repo, log, take } = await setUp();
    test.git("branch", "other");
    test.git("switch", "-q", "other");
    await log("Elsewhere");
    test.git("switch", "-q", "main");
    await log("Here");
    vi.stubEnv("PATH", "");
    onTestFinished(() => vi.unstubAllEnvs());
    const taken = await take(["a.ts"]);
    await consumeNotes(repo, taken.notes);
    expect([titles(taken), titles(await take(["a.ts"]))]).toEqual([["Here"], []]);
  });
});

it.skipIf(process.platform === "win32")(
  "the watch starts git only once a watched file was written",
  async () => {
    const { test, repo } = await setUp();
    const path = "a b/$(c)*.txt";
    test.commit("add", { [path]: "old\n" });
    const shim = fileURLToPath(new URL("../../../../hooks/shims/watch.sh", import.meta.url));
    const script = 'state=.git/whytrail; git() { echo >>../started; command git "$@"; }; set -u; . "$0"';
    const watch = () => [
      test.run("sh", ["-c", script, shim]).stderr,
      test.has("../started"),
      filesSeenClean(repo, "k"),
    ];
    expect(watch()).toEqual(["", false, undefined]);
    test.write({ [path]: "new\n", added: "" });
    for (const file of [path, "added"]) utimesSync(join(test.dir, file), 1, 1);
    watchFiles(repo, "k", [{ path, oldOid: test.git("rev-parse", `HEAD:${path}`) }, { path: "added" }]);
    expect(watch()).toEqual(["", false, new Map()]);
    test.write({ [path]: "old\n" });
    rmSync(join(test.dir, "added"));
    expect(watch()).toEqual([
      "",
      true,
      new Map([
        [path, []],
        ["added", []],
      ]),
    ]);
  },
);

it("removes one of two equal notes", async () => {
  const { test, repo, texts } = await setUp();
  test.write({ [LOG]: "## Same\n\n## Same\n" });
  expect(await removeNote(repo, "unknown")).toBe(false);
  expect(await removeNote(repo, (await listNotes(repo))[1].id)).toBe(true);
  expect(await texts()).toEqual(["## Same"]);
});

const hasReftable = () => {
  const probe = createRepo();
  const { status } = probe.run("git", ["init", "-q", "--ref-format=reftable", "inner"]);
  probe.sandbox.remove();
  return status === 0;
};

describe.each(hasReftable() ? ["files", "reftable"] : ["files"])("with %s refs, notes", (format) => {
  const initArgs = format === "files" ? [] : ["--ref-format=reftable"];

  it.each([
    [["switch -c topic"], true],
    [["checkout -b feat/登录"], true],
    [["branch -m renamed"], true],
    [["switch -c a", "switch -c b", "branch -m c"], true],
    [["switch -c topic", "switch main", "switch topic"], true],
    [["switch existing"], false],
    [["switch existing", "switch -c topic"], false],
    [["switch remote-topic"], false],
    [["branch -c copy", "switch copy"], false],
    [["switch --detach"], false],
  ])("after %j follow: %s", async (commands, follows) => {
    const { test, repo, log, texts, take } = await setUp({ initArgs });
    test.git("branch", "existing");
    test.git("remote", "add", "origin", test.dir);
    test.git("update-ref", "refs/remotes/origin/remote-topic", "HEAD");
    await log("A");
    for (const command of commands) test.git(...command.split(" "));
    test.commit("work");
    expect(await texts()).toEqual(follows ? ["A"] : []);
    const taken = await take();
    expect(titles(taken)).toEqual(follows ? ["A"] : []);
    await consumeNotes(repo, taken.notes);
    expect(await countAllNotes(repo)).toBe(follows ? 0 : 1);
    expect(test.has(FOLDER)).toBe(!follows);
  });

  it("follow a rename before the first commit", async () => {
    const { test, log, texts, take } = await setUp({ initArgs, commit: false });
    await log("A");
    test.git("branch", "-M", "trunk");
    expect(await texts()).toEqual(["A"]);
    test.commit("first");
    expect(titles(await take())).toEqual(["A"]);
  });

  it("follow from a detached HEAD, and stay with a branch through its rebase", async () => {
    const { test, log, texts } = await setUp({ initArgs });
    test.git("switch", "--detach");
    await log("A");
    test.git("switch", "-c", "topic");
    test.commit("work", { a: "1" });
    test.run("git", ["rebase", "--exec", "false", "main"]);
    expect(test.git("branch", "--show-current")).toBe("");
    await log("B");
    test.git("rebase", "--continue");
    expect(await texts()).toEqual(["A", "B"]);
  });

  it("stay behind when they were written after the new branch was made", async () => {
    const { test, log, texts } = await setUp({ initArgs });
    await log("Before");
    // Reftable tells the time only to the second.
    const pause = () => new Promise((resolve) => setTimeout(resolve, format === "files" ? 30 : 1100));
    await pause();
    test.git("switch", "-c", "topic", "main");
    test.git("switch", "main");
    await pause();
    await log("After");
    test.git("switch", "topic");
    expect(await texts()).toEqual(["Before"]);
  });
});

it.runIf(process.platform === "linux")("keeps a branch's notes where folder names ignore case", async () => {
  const { test, repo, log, texts, take } = await setUp();
  await log("Keep it");
  test.git("branch", "-m", "Main");
  // A link stands in for such a file system: two spellings, one folder, and only one of them listed.
  symlinkSync("main", join(test.dir, FOLDER, "../Main"));
  const taken = await take();
  expect([titles(taken), await texts()]).toEqual([["Keep it"], ["Keep it"]]);
  await consumeNotes(repo, taken.notes);
  expect(await countAllNotes(repo)).toBe(0);
});
