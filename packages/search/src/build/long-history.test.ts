import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { explainCode, findEntries, getEntry } from "../entries.ts";
import { commitEntry, summaries } from "../fixtures/repo.ts";
import { ownHiding, storePath, VectorStore } from "../meaning/store.ts";
import { switchOn } from "../meaning/switch.ts";
import { childrenFirst, numberer } from "./commits/commit-order.ts";
import { shortHash } from "./short-hash.ts";

const PARTIAL = { partial: true };
const cachePath = (repo) => join(repo.dir, ".git/whytrail/commits.db");

/** The oldest commits each write a file. Nearly all the others are bare merges, which are quick to read. */
function longHistory(oldest: string[], length: number) {
  const repo = tempRepo();
  const data = (text) => `data ${text.length}\n${text}\n`;
  const commits = Array.from({ length }, (_, n) => {
    const head = `commit refs/heads/main\nmark :${n + 1}\ncommitter A <a@example.com> ${1e9 + n} +0000\n`;
    if (n < oldest.length) return `${head}${data(oldest[n])}M 100644 inline ${n}.txt\n${data(`${n}\n`)}`;
    return `${head}${data("Merge branch 'topic'")}merge :${n - 1}\n`;
  });
  spawnSync("git", ["fast-import", "--quiet"], {
    cwd: repo.dir,
    env: repo.sandbox.env,
    input: commits.join(""),
  });
  repo.git("reset", "-q", "--hard");
  return repo;
}

test("a first answer has what git finds for the question, says that more is unread, and --wait reads it", async () => {
  const repo = longHistory(
    [
      "Retry twice",
      "Blamed",
      "Filtered",
      "Named",
      "Only at the end",
      "Tidy\n\nDecision: Cache avatars\nReason: Resizing is slow",
      'Revert "Tidy"',
    ],
    6100,
  );
  const found = await findEntries(repo.dir, { text: "why retries" }, PARTIAL);
  expect(found.entries).toMatchObject([{ summary: "Retry twice", changes: { files: ["0.txt"] } }]);
  expect(found.unread).toBeGreaterThan(5000);
  const { answer } = await findEntries(repo.dir, { text: "why cache avatars?" }, PARTIAL);
  expect(answer.trail).toMatchObject([{ title: 'Revert "Tidy"', is_revert: true }]);
  expect((await explainCode(repo.dir, { path: "1.txt", start: 1 }, PARTIAL)).entries).toMatchObject([
    { summary: "Blamed" },
  ]);
  expect((await findEntries(repo.dir, { path: "2.txt" }, PARTIAL)).entries).toMatchObject([
    { summary: "Filtered" },
  ]);
  expect((await getEntry(repo.dir, repo.git("rev-parse", ":/Named"), PARTIAL)).entry.summary).toBe("Named");
  expect(await findEntries(repo.dir, { stored: true })).not.toHaveProperty("unread");
  expect(repo.whytrail(["search", "twice"]).stderr).toContain("Older commits are still being read");
  const whole = repo.whytrail(["history", "--wait"]);
  expect(whole.stdout).toContain("Only at the end");
  expect(whole.stderr).not.toContain("still being read");

  // The vectors of a denied word do not wait for the history to be read again.
  const clone = await findRepo(repo.dir);
  switchOn(clone, { model: "any", id: "0".repeat(16) });
  const [store, own] = [storePath(clone, "any"), ownHiding(clone)];
  VectorStore.write(store, own, (vectors) => vectors.add(new Map([["Blamed", Float32Array.of(1)]]), own));
  repo.write({ ".context/config.json": '{"redact":{"deny":["blamed"]}}' });
  expect((await findEntries(repo.dir, {}, { ...PARTIAL, quick: true })).unread).toBeGreaterThan(0);
  expect(readFileSync(store, "latin1")).not.toContain(shortHash("Blamed"));
});

test("worktrees share what was read, and a name that is denied later is erased from it", async () => {
  const repo = tempRepo();
  repo.commit("project bluebird", { a: "1" });
  await summaries(repo);
  new Database(cachePath(repo)).exec("update commits set json = replace(json, 'project', 'cached')").close();
  repo.git("worktree", "add", "../linked");
  expect((await findEntries(join(repo.dir, "../linked"))).entries).toMatchObject([
    { summary: "cached bluebird" },
  ]);
  repo.write({ ".context/config.json": '{"redact":{"deny":["bluebird"]}}' });
  expect(await summaries(repo)).toEqual(["project [REDACTED]"]);
  expect(readFileSync(cachePath(repo), "latin1")).not.toContain("bluebird");
});

test("a forgotten commit is erased from what worktrees share, and damage there costs no answer", async () => {
  const repo = tempRepo();
  repo.commit("project bluebird", { a: "1" });
  const [{ context_id }] = (await findEntries(repo.dir)).entries;
  repo.write({ [`.context/history/forgotten/${context_id}.json`]: "{}" });
  expect(await summaries(repo)).toEqual([]);
  expect(readFileSync(cachePath(repo), "latin1")).not.toContain("bluebird");
  repo.write({ ".git/whytrail/commits.db": "corrupt".repeat(1000) });
  repo.commit("later", { a: "2" });
  expect(await summaries(repo)).toEqual(["later"]);
});

test.each(["denied", "forgotten"])(
  "what is %s leaves a merge's row and a laxer worktree, and is not shared again",
  async (how) => {
    const repo = tempRepo();
    repo.commit("start", { a: "1" });
    repo.git("switch", "-c", "topic");
    const sha = repo.commit("project bluebird", { a: "2" });
    repo.git("switch", "main");
    repo.git("merge", "--no-ff", "-m", "Merge pull request #1 from a/b\n\nproject bluebird", "topic");
    repo.git("worktree", "add", "../linked");
    const linked = { dir: join(repo.dir, "../linked") };
    await summaries(linked);
    const { context_id } = (await getEntry(repo.dir, sha)).entry;
    repo.write(
      how === "denied"
        ? { ".context/config.json": '{"redact":{"deny":["bluebird"]}}' }
        : { [`.context/history/forgotten/${context_id}.json`]: "{}" },
    );
    expect(await summaries(repo, "bluebird")).toEqual([]);
    expect(existsSync(join(repo.dir, ".git/worktrees/linked/whytrail/index.db"))).toBe(false);
    expect(await summaries(linked, "bluebird")).toEqual(["project bluebird"]);
    expect(readFileSync(cachePath(repo), "latin1")).not.toContain("bluebird");
  },
);

test("entry files that come back with their branch are not parsed again", async () => {
  const repo = tempRepo();
  commitEntry(repo, 1, "base");
  repo.git("branch", "old");
  commitEntry(repo, 2, "newer");
  await summaries(repo);
  const index = new Database(join(repo.dir, ".git/whytrail/index.db"));
  index.exec("update versions set json = replace(json, 'newer', 'newer, kept')").close();
  repo.git("switch", "old");
  expect(await summaries(repo)).toEqual(["base"]);
  repo.git("switch", "main");
  expect(await summaries(repo)).toEqual(["newer, kept", "base"]);
});

test("a commit that a wrong clock lists early still comes after its children", () => {
  const listed = Object.entries({ merge: ["a", "b"], a: ["base"], base: ["root"], root: [], b: ["base"] });
  const numberOf = numberer();
  const ordered = childrenFirst(
    listed.map(([sha, parents]) => ({ sha, id: numberOf(sha), parents: parents.map(numberOf), pr: null })),
  );
  expect(ordered.map(({ sha }) => sha)).toEqual(["merge", "a", "b", "base", "root"]);
});
