import { rmSync } from "node:fs";
import { join } from "node:path";
import { forgetEntry } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { findEntries, getEntry, getStoredEntry } from "../entries.ts";
import { commitEntry, FILE, id, line, summaries } from "../fixtures/repo.ts";
import { ownMergeMessage } from "./commits/merge-message.ts";

const tombstone = (name) => ({ [`.context/history/forgotten/${name}.json`]: "{}" });

test("a commit keeps its address through init, and gives way to a stored entry while there is one", async () => {
  const repo = tempRepo();
  const sha = repo.commit("feat: keep jobs in Postgres, because one backup covers both", { a: "1" });
  const [before] = (await findEntries(repo.dir)).entries;
  repo.write({ ".context/config.json": "{}" });
  expect(await findEntries(repo.dir)).toMatchObject({ capturing: true, entries: [before] });
  for (const context_id of [id(1), before.context_id]) {
    repo.write({
      [FILE]: line(1, "stored", { context_id, recorded_by: "whytrail", git: { commit_sha: sha } }),
    });
    expect(await summaries(repo, "backup")).toEqual(["stored"]);
    expect((await getEntry(repo.dir, before.context_id)).entry).toMatchObject({
      context_id,
      origin: "history",
    });
    rmSync(join(repo.dir, FILE));
    expect((await findEntries(repo.dir)).entries).toEqual([before]);
  }
});

test("the rest of a host's squash message is the commit's own entry while its entries are stored", async () => {
  const repo = tempRepo();
  repo.commit("start", { a: "1" });
  const known = { decisions: [{ title: "Back off", rationale: "The gateway drops bursts." }] };
  const body =
    "* wait\n\nThe gateway drops bursts.\n\nWe retry only twice because the acquirer bans merchants.";
  repo.commit(`Retry payments (#6)\n\n${body}`, {
    a: "2",
    [FILE]: line(1, "wait", known) + line(2, "retry"),
  });
  const { entries } = await findEntries(repo.dir);
  expect(
    Object.fromEntries(
      entries.map(({ summary, decisions }) => [summary, decisions.map(({ rationale }) => rationale)]),
    ),
  ).toEqual({
    start: [],
    "Retry payments (#6)": [expect.stringMatching(/^(?!.*gateway).*acquirer bans/s)],
    retry: [],
    wait: ["The gateway drops bursts."],
  });
  expect(await summaries(repo, "payments")).toEqual(["Retry payments (#6)"]);
  expect(await getStoredEntry(repo.dir, id(2))).toMatchObject({
    entry: { decisions: [] },
    extras: undefined,
  });
  repo.write({ [FILE]: "" });
  expect(await summaries(repo, "gateway")).toEqual(["Retry payments (#6)"]);
  repo.git("restore", FILE);
  expect(await summaries(repo, "gateway")).toEqual(["wait"]);
  repo.git("reset", "--soft", "HEAD^");
  expect(await summaries(repo, "acquirer")).toEqual([]);
});

test.each([
  ["Merge branch 'topic' into main\n\n# Conflicts:\n#\ta.ts", ""],
  [
    "Merge remote-tracking branch 'origin/main'\n\n* origin/main:\n  fix: typo\n\nSigned-off-by: A <a@b.c>",
    "",
  ],
  ["Merge branch 'a'\n\nKept ours.\n\n* a: (2 commits)\n  one\n  two", "Merge branch 'a'\n\nKept ours."],
  ["Merge pull request #6 from a/b\n\nRetry payments", "Retry payments"],
  ["Merge branch 'a' into 'main'\n\nRetry payments\n\nSee merge request a/b!6", "Retry payments"],
  ["Merge the two parsers", "Merge the two parsers"],
])("a merge's own lines: %j", (message, own) => expect(ownMergeMessage(message)).toBe(own));

test("bare merges and commits that only store entries make no entry", async () => {
  const repo = tempRepo();
  repo.commit("start", { a: "1" });
  const merges = [
    "Merge branch 'b0'",
    "Merge pull request #1 from a/b\n\nwork 1",
    "Merge branch 'b2'\n\nKept ours because theirs leaks.",
  ];
  for (const [n, message] of merges.entries()) {
    repo.git("switch", "-c", `b${n}`);
    repo.commit(`work ${n}`, { a: `b${n}` });
    repo.git("switch", "main");
    repo.git("merge", "--no-ff", "-m", message, `b${n}`);
  }
  repo.commit("chore: store pending decisions", { [FILE]: "\n" });
  expect((await summaries(repo)).sort()).toEqual([
    "Merge branch 'b2'",
    "start",
    "work 0",
    "work 1",
    "work 2",
  ]);
});

test("the commit of a forgotten entry does not come back from git", async () => {
  const repo = tempRepo();
  repo.commit("bluebird from git", { a: "1" });
  const [{ context_id }] = (await findEntries(repo.dir)).entries;
  repo.commit(`bluebird by trailer\n\nContext-Id: ${id(1)}`, { a: "2" });
  repo.commit("Squash (#1)\n\n* bluebird in a squash", {
    a: "3",
    [FILE]: line(2, "bluebird in a squash") + line(3, "kept"),
  });
  commitEntry(repo, 4, "other");
  expect(await summaries(repo, "bluebird")).toHaveLength(3);
  repo.write({ ...tombstone(context_id), ...tombstone(id(1)), ...tombstone(id(2)), [FILE]: line(3, "kept") });
  expect(await summaries(repo, "bluebird")).toEqual([]);
  expect(await summaries(repo)).toEqual(["other", "kept"]);
});

test("a forgotten commit stays hidden under a new SHA, and another of the same second does not hide", async () => {
  const repo = tempRepo();
  const commit = (...args) => repo.git("commit", "--date=2024-01-01T00:00:00Z", ...args);
  repo.commit("start", { ".context/config.json": "{}" });
  for (const title of ["other", "bluebird"]) {
    repo.write({ [title]: "1" });
    repo.git("add", title);
    commit("-m", title);
  }
  const sha = repo.git("rev-parse", "HEAD");
  await forgetEntry(await findRepo(repo.dir), (await getEntry(repo.dir, sha)).entry);
  commit("--amend", "--no-edit");
  expect(repo.git("rev-parse", "HEAD")).not.toBe(sha);
  expect((await summaries(repo)).sort()).toEqual(["other", "start"]);
});
