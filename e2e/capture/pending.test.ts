import { describe, expect, test } from "vitest";
import { LAYOUTS, project, succeeded } from "./project.ts";

const found = (repo, ...args) => JSON.parse(repo.whytrail([...args, "--json"]).stdout);
const titlesOf = (entry) => entry.decisions.map((decision) => decision.title);

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test("with whytrail.seal false entries wait, follow them and are flushed", () => {
    const repo = project(layout);
    repo.git("branch", "upstream");
    repo.git("config", "whytrail.seal", "false");
    const first = repo.work("a");
    repo.note("**Decision**: while amending");
    expect(repo.run("git", ["commit", "--amend", "--no-edit", "--allow-empty"]).stderr).toMatch(
      /^whytrail: the entry is pending \(whytrail.seal is false\)[^\n]*\n$/,
    );
    const second = repo.work("b");
    repo.git("reset", "--soft", "HEAD^");
    repo.git("commit", "-C", "ORIG_HEAD", "--date=2001-01-01");
    repo.git("switch", "upstream");
    repo.work("elsewhere");
    repo.git("rebase", "upstream", "main");
    expect(repo.entries()).toHaveLength(1);
    const [hit] = found(repo, "search", "amending");
    expect(hit).toMatchObject({
      context_id: first,
      origin: "pending",
      git: { commit_sha: repo.git("rev-parse", "HEAD^") },
    });
    expect(titlesOf(hit)).toEqual(["decided a", "while amending"]);

    repo.write({ "staged.txt": "s\n" });
    repo.git("add", "staged.txt");
    expect(found(repo, "flush")).toMatchObject({ stored: 3, elsewhere: 0 });
    expect(repo.added().find((entry) => entry.context_id === second).git.commit_sha).toBe(
      repo.git("rev-parse", "HEAD^"),
    );
    expect([repo.status(), repo.pending(), found(repo, "flush").stored]).toEqual(["A  staged.txt", [], 0]);
  });

  test("a pending entry is carried by a descendant's seal, and by no other branch's", () => {
    const repo = project(layout);
    repo.git("branch", "other");
    repo.note("**Decision**: waited");
    repo.git("-c", "whytrail.seal=false", "commit", "--allow-empty", "-m", "unsealed");
    const [id, sha] = [repo.id(), repo.git("rev-parse", "HEAD")];
    repo.git("switch", "other");
    repo.work("other");
    expect(repo.added()).toHaveLength(1);
    repo.git("switch", "main");
    repo.work("next");
    repo.git("commit", "--amend", "-m", "reworded");
    expect(repo.added().find((entry) => entry.context_id === id)).toMatchObject({ git: { commit_sha: sha } });
    expect([repo.titles(), repo.pending()]).toEqual([["decided next"], []]);
    repo.expectClean();
  });

  test("a commit that an earlier hook pushes has its entry", () => {
    const repo = project(layout);
    repo.git("init", "--bare", "../host");
    repo.git("remote", "add", "origin", "../host");
    repo.write({
      ".git/hooks/post-commit": repo
        .read(".git/hooks/post-commit")
        .replace("\n", "\ngit push -q origin main\n"),
    });
    repo.git("commit", "--allow-empty", "-m", "pushed");
    expect(repo.git("rev-parse", "HEAD")).toBe(repo.at("host").git("rev-parse", "main"));
    expect([repo.at("host").entry("main").summary, repo.pending()]).toEqual(["pushed", []]);
  });

  test("log --commit adds a revision, rewrites no line, and survives a reword of that commit", () => {
    const repo = project(layout);
    const id = repo.work("a");
    const lines = repo.lines();
    succeeded(repo.whytrail(["log", "--commit", "HEAD", "--decision", "learned later"]));
    expect(repo.status()).toBe("");
    repo.work("b");
    expect(repo.lines()).toEqual(expect.arrayContaining(lines));
    succeeded(repo.whytrail(["log", "--commit", "HEAD^", "--decision", "later still"]));
    succeeded(repo.rebase("HEAD~2", ["reword HEAD^", "pick HEAD"], { message: "feat: reworded\n" }));
    const [entry] = found(repo, "history", "a.txt");
    expect([entry.context_id, entry.summary, titlesOf(entry)]).toEqual([
      id,
      "feat: reworded",
      ["decided a", "learned later", "later still"],
    ]);
    expect(entry.git.commit_sha).toBe(repo.git("rev-parse", "HEAD^"));
    expect(repo.whytrail(["log", "--commit=--all", "x"]).stderr).toContain("is not a commit");
  });

  test("forget deletes an entry for good: no seal, revert or merge brings it back", () => {
    const repo = project(layout);
    const id = repo.work("regret");
    repo.git("branch", "old");
    expect(repo.whytrail(["forget", id]).stdout).toContain("Git still holds");
    expect(repo.run("grep", ["-rl", "decided regret", ".git/whytrail"]).stdout).toBe("");
    repo.git("commit", "-m", "chore: forget");
    expect(repo.run("git", ["grep", "-l", "decided regret", "HEAD"]).stdout).toBe("");
    repo.git("revert", "--no-edit", "HEAD");
    expect(found(repo, "history").map((entry) => entry.context_id)).not.toContain(id);
    repo.work("after");
    expect(repo.ids()).not.toContain(id);
    repo.git("switch", "old");
    succeeded(repo.whytrail(["log", "--commit", "HEAD", "revised on the old branch"]));
    repo.work("b");
    repo.git("switch", "main");
    repo.git("merge", "--no-edit", "old");
    expect(found(repo, "history").map((entry) => entry.context_id)).not.toContain(id);
    repo.expectClean();
  });
});

test("forget also clears a pending entry, its note's copy and cached pull requests, and no other note's copy", () => {
  const repo = project("split");
  repo.work("kept");
  repo.git("config", "whytrail.seal", "false");
  repo.note("Call tulip directly, because the proxy is slow");
  const id = repo.work("regret");
  repo.write({
    ".git/whytrail/github/0/000000.json": '{"version":1,"cursor":"","pulls":[{"body":"tulip"}]}',
  });
  const [revised] = found(repo, "log", "--commit", "HEAD", "More about tulip");
  expect([revised.context_id, revised.decisions.length]).toEqual([id, 3]);
  expect(found(repo, "forget", id.slice(-12))).toEqual({
    context_id: id,
    files: [`.context/history/forgotten/${id}.json`],
    squashed_into: null,
  });
  expect(repo.run("grep", ["-rlE", "tulip|decided regret", ".git/whytrail"]).stdout).toBe("");
  expect(repo.read(".git/whytrail/consumed-notes.jsonl")).toContain("decided kept");
});

test("compact folds entries/, drops duplicates and resolves commits, and the seal lets it be", () => {
  const repo = project("split");
  const ids = [repo.id(), repo.work("a"), repo.work("b")];
  const sha = repo.git("rev-parse", "HEAD");
  repo.commit("import", {
    ".context/history/commits.jsonl": repo.lines()[0],
    ".context/history/entries/odd.jsonl": "{\n}\n",
  });
  expect(found(repo, "compact")).toEqual({
    folded: 3,
    dropped: 1,
    skipped: [".context/history/entries/odd.jsonl"],
    staged: true,
  });
  repo.git("commit", "-m", "chore: compact");
  expect(repo.git("ls-files", ".context/history/entries")).toBe(".context/history/entries/odd.jsonl");
  const folded = repo.read(".context/history/commits.jsonl").trim().split("\n");
  expect(folded.map((line) => JSON.parse(line).context_id).sort()).toEqual(ids.sort());
  expect(repo.read(".context/history/commits.md")).toContain(`| ${sha.slice(0, 10)} | feat: add b |`);
  expect([repo.message(), found(repo, "compact").staged]).toEqual(["chore: compact", false]);
  repo.expectClean();
});

test("doctor reports what is wrong, and --fix mends what it can", () => {
  const repo = project();
  const statuses = (...args) =>
    Object.fromEntries(found(repo, "doctor", ...args).checks.map((check) => [check.id, check.status]));
  expect(new Set(Object.values(statuses()))).toEqual(new Set(["ok"]));

  repo.run("sh", ["-c", "rm .git/hooks/*commit*"]);
  repo.commit("feat: missed\n\nContext-Id: 019d95c4-4bd3-7f43-a426-000000000001", {
    "a.txt": "a\n",
    ".context/history/archives/bad.jsonl": '{"summary": "cut\n',
  });
  expect(statuses()).toMatchObject({
    hooks: "fail",
    capture: "warn",
    trailers: "warn",
    lines: "warn",
    pending: "ok",
  });
  const { status, stdout } = repo.whytrail(["doctor"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("1 of the last 2 have an entry (50%)")]);
  expect(stdout).toContain("archives/bad.jsonl:1");
  expect(statuses("--fix")).toMatchObject({
    hooks: "ok",
    capture: "ok",
    trailers: "ok",
    lines: "warn",
    pending: "warn",
  });
  expect(repo.pending()).toMatchObject([{ context_id: repo.id(), summary: "feat: missed" }]);
});
