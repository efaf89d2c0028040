import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { tempRepo } from "@whytrail/testing/vitest";
import Database from "better-sqlite3";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { openSqlite } from "../db/open.ts";
import { findEntries, getEntry, getOverview } from "../entries.ts";
import { append, commitEntry, FILE, id, line, summaries } from "../fixtures/repo.ts";

const state = (repo, ...names) => join(repo.dir, ".git/whytrail", ...names);
const indexBytes = (repo) =>
  readdirSync(state(repo))
    .filter((name) => name.startsWith("index."))
    .map((name) => readFileSync(state(repo, name), "latin1").toLowerCase())
    .join();

describe("every read is up to date", () => {
  test("after an append, an edit in the middle, and a deletion", async () => {
    const repo = tempRepo();
    append(repo, line(1, "alpha"), line(2, "beta"));
    expect(await summaries(repo)).toEqual(["beta", "alpha"]);
    append(repo, line(3, "gamma"), "oops\n");
    expect((await findEntries(repo.dir)).unreadable).toMatchObject([{ file: FILE, line: 4 }]);
    repo.write({ [FILE]: repo.read(FILE).replace("beta", "zeta") });
    expect(await summaries(repo, "zeta beta")).toEqual(["zeta"]);
    repo.write({ [FILE]: repo.read(FILE).replace("zeta", "iota") + line(4, "delta") });
    expect(await summaries(repo)).toEqual(["delta", "gamma", "iota", "alpha"]);
    rmSync(join(repo.dir, FILE));
    expect(await findEntries(repo.dir)).toMatchObject({ total: 0, unreadable: [] });
  });

  test("after an edit in place among thousands of files", async () => {
    const repo = tempRepo();
    const old = ".context/history/entries/2026-01/old.jsonl";
    const many = Array.from({ length: 2001 }, (_, n) => [`.context/history/entries/2026-01/${n}.jsonl`, ""]);
    repo.write({ [old]: line(1, "alpha"), ...Object.fromEntries(many) });
    for (const _ of [1, 2]) expect(await summaries(repo)).toEqual(["alpha"]);
    repo.write({ [old]: line(1, "omega") });
    await expect.poll(() => summaries(repo), { timeout: 60_000, interval: 200 }).toEqual(["omega"]);
    repo.write({ [old]: line(1, "gamma") });
    expect(repo.whytrail(["history"]).stdout).toContain("gamma");
  });

  test("after a line that was half written is finished", async () => {
    const repo = tempRepo();
    append(repo, '{\n  "id": "a",\n');
    expect((await findEntries(repo.dir)).unreadable).toHaveLength(1);
    append(repo, '  "summary": "whole"\n}\n');
    expect(await findEntries(repo.dir)).toMatchObject({ entries: [{ summary: "whole" }], unreadable: [] });
  });

  test("after checkout, rebase and packing refs; the revision changes only then", async () => {
    const repo = tempRepo();
    commitEntry(repo, 1, "base");
    repo.git("switch", "-c", "topic");
    commitEntry(repo, 2, "topic");
    const before = (await getOverview(repo.dir)).revision;
    expect((await getOverview(repo.dir)).revision).toBe(before);
    repo.git("switch", "main");
    commitEntry(repo, 3, "main");
    expect(await summaries(repo)).toEqual(["main", "base"]);
    repo.git("rebase", "main", "topic");
    repo.git("pack-refs", "--all");
    expect((await getEntry(repo.dir, id(2))).entry.git.commit_sha).toBe(repo.git("rev-parse", "HEAD"));
    expect((await getOverview(repo.dir)).revision).not.toBe(before);
    repo.git("commit", "--amend", "-m", `reworded\n\nContext-Id: ${id(2)}`);
    repo.git("reflog", "expire", "--expire=now", "--all");
    repo.git("gc", "-q", "--prune=now");
    expect((await getEntry(repo.dir, id(2))).entry.git.commit_sha).toBe(repo.git("rev-parse", "HEAD"));
  });

  test("after a visit to an old branch, from what was set aside", async () => {
    const repo = tempRepo();
    commitEntry(repo, 1, "keep jobs in Postgres");
    repo.git("branch", "old");
    const decisions = [{ title: "Move to SQS", rationale: "load outgrew one database" }];
    const fields = { decisions, supersedes: [id(1)], changes: { files: ["src/*.ts", "queue.ts"] } };
    repo.write({ ".context/history/entries/new.jsonl": line(2, "fix: move the queue", fields) });
    repo.git("add", ".");
    repo.git("commit", "-m", `fix: move the queue\n\nContext-Id: ${id(2)}`);
    const queries = [
      {},
      { text: '"outgrew one"' },
      { path: "queue.ts" },
      { type: "fix" },
      { kind: "decisions" },
    ];
    const answers = async () => {
      const pages = [];
      for (const query of queries) pages.push((await findEntries(repo.dir, query)).entries);
      return pages;
    };
    const setAside = () => {
      const db = new Database(state(repo, "index.db"));
      const count = db.prepare("select count(*) from set_aside").pluck().get();
      db.close();
      return count;
    };
    const before = await answers();
    expect(before.map((entries) => entries.length)).toEqual([2, 1, 1, 1, 1]);
    expect(before[0][1].status).toBe("superseded");
    repo.git("switch", "old");
    expect((await answers()).map((entries) => entries.length)).toEqual([1, 0, 0, 0, 0]);
    expect(setAside()).toBe(1);
    repo.git("switch", "main");
    expect(await answers()).toEqual(before);
    expect(setAside()).toBe(0);
  });

  test("the latest revision wins, and the one before it returns when it goes", async () => {
    const repo = tempRepo();
    repo.write({
      ".context/history/archives/a.jsonl": line(1, "revised", { revised_at: "2026-02-01T00:00:00Z" }),
    });
    append(repo, line(1, "original"));
    expect(await summaries(repo)).toEqual(["revised"]);
    rmSync(join(repo.dir, ".context/history/archives"), { recursive: true });
    expect(await summaries(repo, "original revised")).toEqual(["original"]);
  });

  test("a pending entry is found at once, and counts once when it is stored", async () => {
    const repo = tempRepo();
    append(repo);
    const commit = repo.commit("waiting");
    const waiting = line(1, "waiting", { recorded_by: "whytrail", git: { commit_sha: commit } });
    repo.write({
      ".git/whytrail/pending/a.json": JSON.stringify({ version: 1, commit, lines: [waiting.trim()] }),
    });
    expect((await findEntries(repo.dir)).entries).toMatchObject([
      { origin: "pending", git: { commit_sha: commit } },
    ]);
    repo.commit(`carrier\n\nContext-Refs: ${id(1)}`, { [FILE]: waiting });
    expect((await findEntries(repo.dir)).entries).toMatchObject([
      { origin: "history", git: { commit_sha: commit } },
    ]);
  });

  test("in a sparse checkout, history is read from HEAD", async () => {
    const repo = tempRepo();
    repo.commit("code", { "src/a.ts": "" });
    commitEntry(repo, 1, "kept");
    commitEntry(repo, 2, "forgotten");
    repo.commit("forget", { [`.context/history/forgotten/${id(2)}.json`]: "{}" });
    repo.git("sparse-checkout", "set", "src");
    expect(repo.has(".context")).toBe(false);
    expect((await findEntries(repo.dir)).entries).toMatchObject([
      { summary: "code", origin: "git-log" },
      { summary: "kept", origin: "history" },
    ]);
  });

  test("each worktree has its own index", async () => {
    const repo = tempRepo();
    commitEntry(repo, 1, "shared");
    repo.git("worktree", "add", "../linked");
    commitEntry(repo, 2, "here only");
    expect((await findEntries(join(repo.dir, "../linked"))).total).toBe(1);
    expect((await findEntries(repo.dir)).total).toBe(2);
  });

  test.skipIf(process.platform === "win32")("no link is followed out of the work tree", async () => {
    const repo = tempRepo();
    append(repo, line(1, "inside"));
    repo.write({ "../outside/a.jsonl": line(2, "outside"), "docs/more.jsonl": line(3, "linked") });
    const link = (target, name) =>
      symlinkSync(join(repo.dir, target), join(repo.dir, ".context/history", name));
    link("../outside/a.jsonl", "file.jsonl");
    link("../outside", "folder");
    link("docs/more.jsonl", "more.jsonl");
    link(".context/history", "loop");
    expect(await summaries(repo)).toEqual(["linked", "inside"]);
  });
});

describe("what must not be in the index files", () => {
  test("a secret in another tool's line, or in a message", async () => {
    const secret = `ghp_${"a1B2c3".repeat(6)}`;
    const repo = tempRepo();
    repo.commit(`fix: rotate ${secret}\n\nBecause ${secret} leaked.\n\nContext-Id: ${secret}`);
    expect(await summaries(repo)).toEqual(["fix: rotate [REDACTED]"]);
    expect(indexBytes(repo)).not.toContain("a1b2c3");
    const everywhere = {
      id: secret,
      branch: secret,
      [secret]: 1,
      commit_sha: secret,
      supersedes: secret,
      files: [secret],
    };
    repo.write({
      [`.context/history/${secret}.jsonl`]: `${JSON.stringify({ summary: secret, ...everywhere })}\n{${secret}\n`,
    });
    expect(JSON.stringify(await findEntries(repo.dir))).not.toContain("a1B2c3");
    expect(indexBytes(repo)).not.toContain("a1b2c3");
  });

  test.each([
    [
      "text that is denied later",
      { ".context/config.json": '{"redact":{"deny":["bluebird"]}}' },
      ["other", "project [REDACTED]"],
    ],
    ["a forgotten entry", { [`.context/history/forgotten/${id(1)}.json`]: "{}" }, ["other"]],
  ])("%s", async (_name, files, expected) => {
    const repo = tempRepo();
    commitEntry(repo, 1, "project bluebird");
    commitEntry(repo, 2, "other");
    await summaries(repo);
    expect(indexBytes(repo)).toContain("bluebird");
    repo.write(files);
    expect(await summaries(repo)).toEqual(expected);
    expect(indexBytes(repo)).not.toContain("bluebird");
  });
});

describe("the index rebuilds itself", () => {
  const change = (statement) => (path) => new Database(path).exec(statement).close();
  test.each(
    Object.entries({
      deleted: (path) => rmSync(path),
      empty: (path) => writeFileSync(path, ""),
      garbage: (path) =>
        ["index.db", "index.lock"].map((name) => writeFileSync(join(path, "..", name), "x".repeat(9000))),
      truncated: (path) => writeFileSync(path, readFileSync(path).subarray(0, 20000)),
      "overwritten in the middle": (path) => writeFileSync(path, readFileSync(path).fill(7, 20000)),
      outdated: change("pragma user_version = 0"),
      "without a table": change("drop table entry_text"),
      "with damaged text": change("update versions set json = '{'"),
    }),
  )("%s", async (_name, damage) => {
    const repo = tempRepo();
    append(repo, line(1, "alpha"));
    await summaries(repo);
    damage(state(repo, "index.db"));
    expect(await Promise.all([summaries(repo, "alpha"), summaries(repo, "alpha")])).toEqual([
      ["alpha"],
      ["alpha"],
    ]);
  });
});

test("where the index cannot be written, the answer comes from memory", async () => {
  const repo = tempRepo();
  append(repo, line(1, "alpha"));
  repo.write({ ".git/whytrail": "a file in the folder's place" });
  expect(await summaries(repo, "alpha")).toEqual(["alpha"]);
});

test("four processes that write and search at once get no error and lose no row", async () => {
  const repo = tempRepo();
  append(repo, ...Array.from({ length: 300 }, (_, n) => line(n, "seed")));
  repo.write({ ".git/whytrail/index.db": "corrupt".repeat(1000) });
  const outfile = join(repo.sandbox.dir, "search.cjs");
  const entryPoints = [fileURLToPath(new URL("../index.ts", import.meta.url))];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: "node",
    external: ["better-sqlite3"],
    logLevel: "error",
  });
  const script = `(async () => {
    const name = process.argv[1];
    for (let n = 1; n <= 10; n++) {
      fs.appendFileSync(".context/history/" + name + ".jsonl", JSON.stringify({ id: name + n, summary: name }) + "\\n");
      if (n === 5) fs.writeFileSync(".context/history/forgotten/" + name + ".json", "{}");
      const { total } = await require(${JSON.stringify(outfile)}).findEntries(".", { text: name });
      if (total !== n) throw new Error(total + " of " + n);
    }
  })()`;
  repo.write({ ".context/history/forgotten/none.json": "{}" });
  const env = {
    ...repo.sandbox.env,
    NODE_PATH: fileURLToPath(new URL("../../../../node_modules", import.meta.url)),
  };
  const run = (name) => promisify(execFile)(process.execPath, ["-e", script, name], { cwd: repo.dir, env });
  await Promise.all(["north", "south", "east", "west"].map(run));
  expect((await findEntries(repo.dir, { limit: 1 })).total).toBe(340);
});

test("an addon built for another Node says how to rebuild it", () => {
  const repo = tempRepo();
  repo.write({ "addon.node": "not a library" });
  const open = () => openSqlite(":memory:", { nativeBinding: join(repo.dir, "addon.node") });
  expect(open).toThrow(/built for another Node.*npm rebuild better-sqlite3/);
});
