import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempRepo } from "@whytrail/testing/vitest";
import { describe, expect, test } from "vitest";
import { findEntries, getEntry, getOverview, updateSearchIndex } from "../entries.ts";
import { append, commitEntry, FILE, id, line, summaries } from "../fixtures/repo.ts";
import { pullRequestBase } from "./commits/pull-requests.ts";

const entry = async (repo, n) => (await getEntry(repo.dir, id(n))).entry;
const commitOf = async (repo, n) => (await entry(repo, n)).git.commit_sha;

describe("an entry's commit", () => {
  test("by its id anywhere in a message, before a commit_sha that another tool wrote", async () => {
    const repo = tempRepo();
    const before = repo.commit("before");
    const sha = repo.commit(`work\n\n* Context-Id: ${id(1).toUpperCase()}\n\nMore prose.`);
    append(
      repo,
      line(1, "named", { commit: before }),
      line(2, "stated", { commit: before.slice(0, 7), created_at: null }),
    );
    expect(await entry(repo, 1)).toMatchObject({ git: { commit_sha: sha }, author: { name: "Test Author" } });
    expect(await entry(repo, 2)).toMatchObject({
      git: { commit_sha: before },
      created_at: expect.stringMatching(/^20/),
    });
  });

  test("after a hosted squash with a title only: the commit that added the line, with its pull request", async () => {
    const repo = tempRepo();
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.git");
    repo.commit("base");
    repo.git("switch", "-c", "topic");
    commitEntry(repo, 1, "one");
    commitEntry(repo, 2, "two");
    await updateSearchIndex(repo.dir);
    repo.git("switch", "main");
    repo.git("merge", "--squash", "topic");
    const sha = repo.commit("Add both (#12)");
    repo.commit(`docs: mention it\n\nSee ${id(1)}.`);
    expect(await getEntry(repo.dir, id(1))).toMatchObject({
      entry: {
        git: { commit_sha: sha },
        pull_request: { number: 12, url: "https://github.com/acme/shop/pull/12" },
      },
      sameCommit: [{ summary: "two" }],
    });
  });

  test("a line with no id keeps its commit when it moves to an archive", async () => {
    const repo = tempRepo();
    const sha = repo.commit("first", { [FILE]: '{"summary":"no id"}\n' });
    repo.commit("roll", { [FILE]: "", ".context/history/archives/1.jsonl": '{"summary": "no id"}\r\n' });
    expect((await findEntries(repo.dir)).entries).toMatchObject([{ git: { commit_sha: sha } }]);
  });

  test("a line with no id keeps its commit through edits, and another in its place does not take it", async () => {
    const repo = tempRepo();
    const said = (summary, why) => `${JSON.stringify({ summary, decisions: [{ what: summary, why }] })}\n`;
    const commits = async () =>
      Object.fromEntries((await findEntries(repo.dir)).entries.map((e) => [e.summary, e.git.commit_sha]));
    const first = repo.commit("first", { [FILE]: said("Use A", "alhpa") });
    repo.commit("typo", { [FILE]: said("Use A", "alpha") });
    const other = said("Stream rows", "memory");
    const second = repo.commit("more", { [FILE]: said("Use A", "alpha wins") + other });
    expect(await commits()).toEqual({ "Use A": first, "Stream rows": second });
    repo.commit("again", { [FILE]: said("Use A now", "alpha wins") + other });
    const last = repo.commit("replace", {
      [FILE]: said("Use A now", "alpha wins") + said("Drop XML", "unused"),
    });
    expect(await commits()).toEqual({ "Use A now": first, "Drop XML": last });
  });

  test("of several messages with the id, the one that added the line", async () => {
    const repo = tempRepo();
    repo.commit(`earlier copy\n\nContext-Id: ${id(1)}`);
    const sha = commitEntry(repo, 1, "real");
    repo.commit(`later copy\n\nContext-Id: ${id(1)}`);
    expect(await commitOf(repo, 1)).toBe(sha);
  });

  test("a shallow clone's first commit is not credited with older entries", async () => {
    const repo = tempRepo();
    const old = commitEntry(repo, 1, "old");
    const sha = commitEntry(repo, 2, "new");
    repo.git("clone", "--depth=1", pathToFileURL(repo.dir).href, "../shallow");
    const clone = { dir: join(repo.dir, "../shallow") };
    expect([await commitOf(clone, 1), await commitOf(clone, 2)]).toEqual([undefined, sha]);
    repo.git("-C", clone.dir, "fetch", "--unshallow");
    expect(await commitOf(clone, 1)).toBe(old);
  });

  test("a merge commit gives its pull request to what it brought in, and to nothing else", async () => {
    const repo = tempRepo(["--object-format=sha256"]);
    commitEntry(repo, 1, "base");
    repo.git("switch", "-c", "topic");
    commitEntry(repo, 2, "topic");
    await updateSearchIndex(repo.dir);
    repo.git("switch", "main");
    commitEntry(repo, 3, "main");
    repo.git("merge", "topic", "-m", "Merge pull request #7 from acme/topic");
    const { entries } = await findEntries(repo.dir);
    expect(entries.map(({ pull_request }) => pull_request?.number)).toEqual([undefined, 7, undefined]);
  });

  test.each([
    ["https://user:word@github.com/acme/shop.git", "https://github.com/acme/shop/pull/"],
    ["ssh://git@gitlab.example.com:2222/a/b/c", "https://gitlab.example.com/a/b/c/-/merge_requests/"],
    ["/srv/git/shop.git", ""],
  ])("pull requests of %s", (remote, url) => expect(pullRequestBase(remote)).toBe(url));
});

describe("status", () => {
  test("superseded by a unique part of its id, until that is reverted, and again when the revert is", async () => {
    const repo = tempRepo();
    commitEntry(repo, 1, "old");
    commitEntry(repo, 5, "bystander");
    const sha = commitEntry(repo, 2, "new", { supersedes: ["00000001", "019d95c4"] });
    expect(await entry(repo, 1)).toMatchObject({ status: "superseded", replaced_by: [id(2)] });
    expect((await entry(repo, 5)).status).toBe("active");
    const revert = repo.commit(`Revert "new"\n\nThis reverts commit ${sha}.`);
    expect(await summaries(repo, { status: "reverted" })).toEqual(["new"]);
    expect((await entry(repo, 1)).status).toBe("active");
    repo.commit(`Reapply "new"\n\nThis reverts commit ${revert}.`);
    expect(await summaries(repo, { status: "active", stored: true })).toEqual(["bystander", "new"]);
  });

  test("reverted by an entry, or by a host's commit that has only a title", async () => {
    const repo = tempRepo();
    commitEntry(repo, 1, "feat: one (#1)");
    commitEntry(repo, 2, "feat: two");
    commitEntry(repo, 3, "undo", { reverts: [id(2)] });
    repo.commit('Revert "feat: one" (#2)');
    expect(await summaries(repo, { status: "reverted" })).toEqual(["feat: two", "feat: one (#1)"]);
    expect((await getEntry(repo.dir, id(2))).replacedBy).toMatchObject([{ summary: "undo" }]);
  });

  test.each(["Revert: use redis", "Reverted: use redis (#3)", 'revert "use redis"'])(
    "reverted by %j",
    async (subject) => {
      const repo = tempRepo();
      repo.commit("use redis", { a: "1" });
      repo.commit(subject, { a: "2" });
      expect(await summaries(repo, { status: "reverted" })).toEqual(["use redis"]);
    },
  );

  test("squashed entries are folded under the outermost squash, and still lead to it", async () => {
    const repo = tempRepo();
    const refs = (...ids) => ({ git: { trailers: { "Context-Refs": ids.map(id).join(", ") } } });
    append(
      repo,
      line(1, "walrus"),
      line(2, "otter"),
      line(3, "inner", refs(1, 2)),
      line(4, "outer", refs(3, 4)),
    );
    expect(await findEntries(repo.dir)).toMatchObject({ entries: [{ summary: "outer" }], total: 1 });
    expect(await findEntries(repo.dir, { text: "walrus otter" })).toMatchObject({
      entries: [{ summary: "outer" }],
      total: 1,
    });
    expect(await summaries(repo, { unfolded: true })).toHaveLength(4);
    expect(await getEntry(repo.dir, id(3))).toMatchObject({
      squashed: [{}, {}],
      squashedInto: { summary: "outer" },
      entry: { squashed_into: id(4) },
    });
  });

  test("entries that name each other leave the newer one standing", async () => {
    const repo = tempRepo();
    const against = (n) => ({ supersedes: [id(n)], "Context-Refs": id(n) });
    append(repo, line(1, "older", against(2)), line(2, "newer", against(1)));
    expect((await findEntries(repo.dir)).entries).toMatchObject([{ summary: "newer", status: "active" }]);
  });
});

describe("before init", () => {
  test("git log is the history, and the work tree is left alone", async () => {
    const repo = tempRepo();
    expect(await getOverview(repo.dir)).toMatchObject({ capturing: false, entries: 0 });
    repo.git("config", "log.showRoot", "false");
    const sha = repo.commit("feat: queue\n\nDecision: Keep jobs in Postgres\nReason: one backup", {
      "src/队 列.ts": "",
    });
    repo.commit("fix: wait", { "a.ts": "// Wait a tick because Safari fires blur before click.\nwait();\n" });
    expect((await findEntries(repo.dir, { text: "postgres" })).entries).toMatchObject([
      {
        origin: "git-log",
        git: { commit_sha: sha },
        changes: { files: ["src/队 列.ts"] },
        decisions: [{ rationale: "one backup" }],
      },
    ]);
    expect(await summaries(repo, "safari")).toEqual(["fix: wait"]);
    expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
    repo.git("commit", "--amend", "-m", "fix: wait a tick");
    expect(await summaries(repo)).toEqual(["fix: wait a tick", "feat: queue"]);
    repo.write({ ".context/config.json": "{}" });
    expect(await findEntries(repo.dir)).toMatchObject({ capturing: true, total: 2 });
  });

  test("the oldest commit of a shallow clone lists no file until the clone is deepened", async () => {
    const repo = tempRepo();
    repo.commit("first", { "a.ts": "a\n" });
    repo.commit("second", { "b.ts": "b\n" });
    repo.git("clone", "--depth=1", pathToFileURL(repo.dir).href, "../shallow");
    const clone = { dir: join(repo.dir, "../shallow") };
    expect([await summaries(clone), await summaries(clone, { path: "a.ts" })]).toEqual([["second"], []]);
    repo.git("-C", clone.dir, "fetch", "--unshallow");
    expect(await summaries(clone, { path: "a.ts" })).toEqual(["first"]);
    expect(await summaries(clone, { path: "b.ts" })).toEqual(["second"]);
  });

  test("every word of a message is found, whatever extraction keeps of it", async () => {
    const repo = tempRepo();
    repo.commit(`chore: tidy\n\n- walrus\n\n${"Filler words here. ".repeat(400)}otter`);
    expect([await summaries(repo, "walrus"), await summaries(repo, "otter")]).toEqual([
      ["chore: tidy"],
      ["chore: tidy"],
    ]);
  });

  test("a history of a few slices is read whole, even when a part would do", async () => {
    const repo = tempRepo();
    const commit = (n) =>
      `commit refs/heads/main\ncommitter A <a@example.com> ${1e9 + n} +0000\ndata <<E\nn${n}\nE\n`;
    repo.run("git", ["fast-import"], { input: Array.from({ length: 2100 }, (_, n) => commit(n)).join("") });
    expect(await findEntries(repo.dir, { limit: 1 }, { partial: true })).toMatchObject({
      entries: [{ summary: "n2099" }],
      total: 2100,
    });
  });

  test.each(["blob:none", "tree:0"])("a partial clone (%s) fetches nothing", async (filter) => {
    const repo = tempRepo();
    repo.git("config", "uploadpack.allowFilter", "true");
    repo.commit("first", { "a.ts": "one();\n" });
    repo.commit("second", { "a.ts": "two();\n" });
    repo.git("clone", `--filter=${filter}`, pathToFileURL(repo.dir).href, "../partial");
    const dir = join(repo.dir, "../partial");
    const objects = repo.git("-C", dir, "count-objects", "-v");
    expect(await summaries({ dir })).toEqual(["second", "first"]);
    expect(repo.git("-C", dir, "count-objects", "-v")).toBe(objects);
  });
});
