import { describe, expect, test } from "vitest";
import { LAYOUTS, prepared, project, succeeded } from "./project.ts";

/** `topic` has a, b and c; `main` has moved on by one commit. */
const diverged = prepared((repo) => {
  repo.git("branch", "topic");
  repo.work("upstream");
  repo.git("switch", "topic");
  return { ids: ["a", "b", "c"].map((name) => repo.work(name)) };
});

/** Each commit of the range adds its own entry and no other. */
function ownIds(repo, range) {
  return repo
    .git("rev-list", "--reverse", range)
    .split("\n")
    .map((commit) => {
      expect(repo.added(commit)).toEqual([repo.entry(commit)]);
      return repo.id(commit);
    });
}

describe.each(LAYOUTS)("a rebase in the %s layout", (layout) => {
  test.each([["--merge"], ["--apply"]])("with %s keeps ids and bytes, and starts Node once", (backend) => {
    const { repo, ids } = diverged(layout);
    const lines = repo.lines().slice(-3);
    const starts = repo.countNodeStarts();
    repo.git("rebase", backend, "main");
    expect(starts()).toBe(1);
    expect(ownIds(repo, "main..")).toEqual(ids);
    expect(repo.lines()).toEqual(expect.arrayContaining(lines));
    repo.expectClean();
  });

  test("reorders, and drops only the dropped commit's entry", () => {
    const { repo, ids } = diverged(layout);
    succeeded(repo.rebase("main", ["pick HEAD", "drop HEAD~1", "pick HEAD~2"]));
    expect(ownIds(repo, "main..")).toEqual([ids[2], ids[0]]);
    expect(repo.entries()).toHaveLength(4);
    expect(repo.run("git", ["grep", ids[1], "HEAD"]).status).toBe(1);
    repo.expectClean();
  });

  test("stops only for the user's own conflict, can be aborted, and goes on with an autostash", () => {
    const repo = project(layout);
    repo.git("branch", "topic");
    repo.commit("feat: theirs", { "shared.txt": "theirs\n" });
    repo.git("switch", "topic");
    repo.commit("feat: ours", { "shared.txt": "ours\n" });
    const ids = [repo.id(), repo.work("b")];
    const before = repo.git("rev-parse", "HEAD");
    repo.write({ "base.txt": "dirty\n" });
    const start = () => {
      expect(repo.run("git", ["rebase", "--autostash", "main"]).status).toBe(1);
      expect(repo.git("diff", "--name-only", "--diff-filter=U")).toBe("shared.txt");
    };
    start();
    repo.git("rebase", "--abort");
    expect([repo.git("rev-parse", "HEAD"), repo.status()]).toEqual([before, " M base.txt"]);
    start();
    repo.write({ "shared.txt": "both\n", "extra.txt": "x\n" });
    repo.git("add", "shared.txt", "extra.txt");
    repo.git("rebase", "--continue");
    expect(ownIds(repo, "main..")).toEqual(ids);
    expect(repo.entry("HEAD^").changes.files).toEqual(["extra.txt", "shared.txt"]);
    expect([repo.status(), repo.read("base.txt")]).toEqual([" M base.txt", "dirty\n"]);
  });

  test("by pull keeps ids", () => {
    const origin = project(layout);
    origin.git("clone", ".", "../clone");
    const clone = origin.at("clone");
    clone.init();
    origin.work("upstream");
    const ids = [clone.work("a"), clone.work("b")];
    clone.git("pull", "--rebase");
    expect(ownIds(clone, "origin/main..")).toEqual(ids);
    clone.expectClean();
  });

  test("rewords under the same id; stacked branches, git notes and later hooks get the final ids", () => {
    const { repo, ids } = diverged(layout);
    repo.write({ ".git/hooks/post-rewrite": `${repo.read(".git/hooks/post-rewrite")}cat > ../seen-$1\n` });
    repo.git("config", "notes.rewriteRef", "refs/notes/commits");
    repo.git("notes", "add", "-m", "a git note");
    repo.git("branch", "stacked", "HEAD^");
    const olds = repo.git("rev-list", "--reverse", "-3", "HEAD").split("\n");
    const todo = ["reword HEAD~2", "pick HEAD~1", "update-ref refs/heads/stacked", "pick HEAD"];
    succeeded(repo.rebase("main", todo, { args: ["--update-refs"], message: "feat: reworded\n" }));

    expect(ownIds(repo, "main..")).toEqual(ids);
    expect(repo.entry("HEAD~2")).toMatchObject({
      summary: "feat: reworded",
      decisions: [{ title: "decided a" }],
    });
    expect(repo.entries()).toHaveLength(5);
    const finals = repo.git("rev-list", "--reverse", "main..").split("\n");
    expect(repo.git("rev-parse", "stacked")).toBe(finals[1]);
    expect(repo.read("../seen-rebase")).toBe(olds.map((old, at) => `${old} ${finals[at]}\n`).join(""));
    expect(repo.git("notes", "show")).toBe("a git note");
    expect(repo.git("rev-parse", "topic@{1}")).toBe(olds[2]);
    if (layout === "single") expect(repo.read(".context/history/commits.md")).not.toContain("feat: add a");
    repo.expectClean();
  });

  test("seals what is amended, split or added by hand, and by exec, and goes on", () => {
    const { repo, ids } = diverged(layout);
    const exec = "exec echo x > exec.txt && git add exec.txt && git commit -m 'feat: by exec'";
    succeeded(repo.rebase("main", ["edit HEAD~2", "edit HEAD~1", "break", exec, "edit HEAD"]));
    repo.note("**Decision**: while editing", "topic");
    repo.git("commit", "--amend", "-m", "feat: a, edited");
    expect(repo.titles()).toEqual(["decided a", "while editing"]);
    repo.git("rebase", "--continue");

    repo.git("reset", "HEAD^");
    repo.commit("feat: first half", { "half.txt": "h\n" });
    repo.commit("feat: second half", { "b.txt": "b\n" });
    repo.git("rebase", "--continue");
    repo.commit("feat: at the break", { "break.txt": "b\n" });
    repo.git("rebase", "--continue");

    repo.write({ "staged.txt": "s\n" });
    repo.git("add", "staged.txt");
    repo.git("rebase", "--continue");
    const final = ownIds(repo, "main..");
    expect([final.length, final[0], final[2], final[5]]).toEqual([6, ...ids]);
    expect(repo.entry().changes.files).toEqual(["c.txt", "staged.txt"]);
    expect(repo.git("branch", "--show-current")).toBe("topic");
    repo.expectClean();
  });

  test("with an exec that amends each commit keeps ids", () => {
    const { repo, ids } = diverged(layout);
    repo.git("rebase", "main", "--exec", "git commit --amend --no-edit --signoff");
    expect(ownIds(repo, "main..")).toEqual(ids);
    repo.expectClean();
  });

  test.each([
    ["older", []],
    ["older", ["-i"]],
    ["older", ["--exec", "true"]],
    ["newer", []],
  ])("onto a reworded base, with its %s copy in the stack and %j, is as in plain git", (age, args) => {
    const repo = project(layout);
    const base = repo.work("a");
    repo.git("branch", "original");
    repo.git("commit", "--amend", "-m", "feat: a, reworded");
    repo.git("branch", "reworded");
    const [mine, theirs] = age === "older" ? ["original", "reworded"] : ["reworded", "original"];
    repo.git("switch", mine);
    const next = repo.work("b");
    repo.git("rebase", ...args, theirs);
    expect(repo.pending()).toHaveLength(age === "older" ? 0 : 1);
    expect(ownIds(repo, `${theirs}..`)).toEqual([next]);
    const [entry] = JSON.parse(repo.whytrail(["history", "a.txt", "--json"]).stdout);
    expect(entry).toMatchObject({ context_id: base, summary: "feat: a, reworded" });
    repo.expectClean();
  });

  test("drops a commit whose change is upstream already, and keeps its reason", () => {
    const { repo, ids } = diverged(layout);
    repo.git("switch", "main");
    repo.commit("feat: the same change", { "b.txt": "b\n" });
    repo.git("rebase", "main", "topic");
    expect(ownIds(repo, "main..")).toEqual([ids[0], ids[2]]);
    expect(repo.pending().map((entry) => entry.decisions[0].title)).toEqual(["decided b"]);
    repo.expectClean();
  });

  test("keeps empty commits, merges and a host's squash as they are", () => {
    const { repo } = diverged(layout);
    repo.git("reset", "--soft", "HEAD~3");
    succeeded(repo.gitWith({ WHYTRAIL: "0" }, "commit", "-m", "Squashed by the host (#1)"));
    repo.commit("chore: empty");
    repo.git("switch", "-c", "side", "HEAD^");
    repo.work("side");
    repo.git("switch", "topic");
    repo.git("merge", "--no-edit", "side");
    const [lines, subjects] = [repo.lines(), repo.subjects("main..").sort()];
    repo.git("rebase", "--rebase-merges", "main");
    expect(repo.subjects("main..").sort()).toEqual(subjects);
    expect(repo.lines().sort()).toEqual([...new Set([...lines, ...repo.lines("main")])].sort());
    repo.expectClean();
  });
});
