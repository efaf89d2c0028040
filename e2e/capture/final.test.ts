import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { simpleGit } from "simple-git";
import { describe, expect, test, vi } from "vitest";
import { LAYOUTS, project, succeeded } from "./project.ts";

const found = (repo, ...args) => JSON.parse(repo.whytrail([...args, "--json"]).stdout);
const REASON = "feat: poll, because proxies drop sockets";

/** Commits, and checks that the id which git printed is the one on the branch. */
function final(repo, args, env = {}, input = undefined) {
  const { message, ...variables } = env;
  const command = ["-c", "core.abbrev=40", ...args];
  const outcome = input ? repo.run("git", command, { input, env: variables }) : repo.gitWith(env, ...command);
  succeeded(outcome);
  expect(/^\[.* (\w{40})\]/m.exec(outcome.stdout)?.[1], args.join(" ")).toBe(repo.git("rev-parse", "HEAD"));
  return outcome.stderr;
}

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test("a message on the command line is in the commit's own entry, with one start of Node", () => {
    const repo = project(layout);
    repo.commit("chore: a folder", { "src/a.txt": "a\n" });
    repo.git("config", "alias.ci", "commit -a");
    repo.write({ "src/message": `${REASON}\r\n\r\n` });
    const starts = repo.countNodeStarts();
    const ways = [
      ["commit", "-am", REASON],
      ["commit", "--mess", REASON, "-m", "Refs: #1", "base.txt"],
      ["ci", `-qsm${REASON}`, "--no-quiet"],
      ["-C", "src", "commit", "-a", "--file=message"],
      ["commit", "-a", "-C", "HEAD"],
      ["commit", "-a", "--amend", "--no-edit"],
    ];
    for (const [at, args] of ways.entries()) {
      repo.write({ "base.txt": `${at}\n` });
      const stderr = final(repo, args);
      expect([repo.added(), repo.pending(), starts()], args.join(" ")).toEqual([[repo.entry()], [], at + 1]);
      expect(repo.entry()).toMatchObject({
        summary: REASON,
        decisions: [{ rationale: "proxies drop sockets" }],
      });
      expect(stderr).toBe(`whytrail: sealed as ${repo.git("rev-parse", "--short=7", "HEAD")} (1 decision)\n`);
      expect(repo.git("diff-index", "--name-only", "HEAD")).toBe("");
    }
  });

  test.each(["an editor", "standard input"])(
    "a message from %s is read by every clone, and stored later",
    (way) => {
      const repo = project(layout);
      repo.note("**Decision**: noted");
      repo.write({ "poll.ts": "export const poll = 1;\n" });
      repo.git("add", "poll.ts");
      if (way === "an editor") final(repo, ["commit", "-v"], { message: `${REASON}\n# a comment\n` });
      else final(repo, ["commit", "-F", "-"], {}, REASON);
      const id = repo.id();
      expect(repo.entry()).toMatchObject({ summary: "Change poll.ts", awaits_message: true });
      expect(repo.entry().decisions.map(({ source }) => source)).toEqual(["note", "diff"]);
      repo.expectClean();

      repo.git("clone", "-q", ".", "../clone");
      const said = ({ summary, decisions, awaits_message }) => ({ summary, decisions, awaits_message });
      const [here, there] = [repo, repo.at("clone")].map((one) => said(found(one, "search", "proxies")[0]));
      expect(here).toMatchObject({ summary: REASON, awaits_message: undefined });
      expect(here.decisions.map(({ source }) => source)).toEqual(["note", "message", "diff"]);
      expect(there).toEqual(here);

      repo.work("next");
      const asStored = here.decisions.map(({ id, one_of, status, replaced_by, ...stored }) => stored);
      expect(said(repo.added().find((entry) => entry.context_id === id))).toEqual({
        ...here,
        decisions: asStored,
      });
      expect([repo.titles(), repo.pending()]).toEqual([["decided next"], []]);
      repo.expectClean();
    },
  );

  test("a commit that fails leaves nothing behind, and its notes wait", async () => {
    const repo = project(layout);
    const fails = (...args) => {
      const before = [repo.status(), repo.git("ls-files", "--stage")];
      const outcome = repo.run("git", args);
      expect(outcome.status, args.join(" ")).not.toBe(0);
      expect([repo.status(), repo.git("ls-files", "--stage")], args.join(" ")).toEqual(before);
      return outcome.stdout;
    };
    repo.note("**Decision**: waits");
    expect(fails("commit", "-m", "x")).toContain("nothing to commit");
    expect(fails("commit", "-am", "x")).toContain("nothing to commit");
    repo.write({ "base.txt": "edited\n" });
    repo.git("add", "base.txt");
    fails("commit");
    fails("commit", "-F", "missing");
    fails("-c", "gpg.program=false", "commit", "-S", "-m", "x");
    for (const name of ["pre-commit", "prepare-commit-msg", "commit-msg"]) {
      const hook = repo.read(`.git/hooks/${name}`);
      repo.write({ [`.git/hooks/${name}`]: `${hook}exit 1\n` });
      for (const args of [[], ["-a"], ["base.txt"]]) fails("commit", "-m", "x", ...args);
      repo.write({ [`.git/hooks/${name}`]: hook });
    }
    // Git gives up here between two hooks, so the entry is taken out just after it has ended.
    expect(repo.run("git", ["-c", "commit.template=missing", "commit"]).status).not.toBe(0);
    await vi.waitFor(
      () => expect(repo.git("--no-optional-locks", "status", "-s")).toBe("M  base.txt"),
      20_000,
    );
    final(repo, ["commit", "-m", "at last"]);
    expect([repo.added(), repo.titles()]).toEqual([[repo.entry()], ["waits"]]);
    repo.expectClean();
  });

  test("without pre-commit the entry is pending, in one line if it has notes, and the next commit carries it", () => {
    const repo = project(layout);
    repo.write({ "base.txt": "1\n" });
    expect(final(repo, ["commit", "-nam", "feat: silent"])).toBe("");
    repo.write({ "base.txt": "2\n" });
    repo.note("**Decision**: unverified");
    expect(final(repo, ["commit", "--no-verify", "-am", "feat: noted"])).toMatch(
      /^whytrail: the entry is pending.*\n$/,
    );
    const id = repo.id();
    final(repo, ["commit", "-n", "--amend", "-m", "feat: reworded"]);
    const commits = [repo.id("HEAD^"), repo.git("rev-parse", "HEAD^"), id, repo.git("rev-parse", "HEAD")];
    expect([repo.id(), repo.added(), found(repo, "search", "unverified")[0].summary]).toEqual([
      id,
      [],
      "feat: reworded",
    ]);
    repo.work("next");
    const carried = repo.added().filter((entry) => entry.git.commit_sha);
    expect(carried.flatMap((entry) => [entry.context_id, entry.git.commit_sha])).toEqual(commits);
    repo.expectClean();
  });

  test("a guess that turns out wrong is corrected", () => {
    const repo = project(layout);
    const hook = repo.read(".git/hooks/prepare-commit-msg");
    repo.write({ ".git/hooks/prepare-commit-msg": `${hook}echo '${REASON}' > "$1"\n`, "base.txt": "1\n" });
    final(repo, ["commit", "-am", "wip, because of nothing"]);
    expect(found(repo, "history")[0]).toMatchObject({
      context_id: repo.id(),
      summary: REASON,
      decisions: [{ rationale: "proxies drop sockets" }],
    });
    repo.expectClean();
  });

  test("three agents that commit at once in one checkout get one entry each", async () => {
    const repo = project(layout);
    const script = `for i in 1 2 3; do echo $i >>f$0
      until git add f$0 && git commit -qm "feat: $0$i" $([ $0 = 3 ] && echo -n) -- f$0; do sleep 0.1; done; done`;
    const options = { cwd: repo.dir, env: repo.sandbox.env, stdio: "ignore" };
    await Promise.all(
      ["1", "2", "3"].map((agent) => once(spawn("sh", ["-c", script, agent], options), "exit")),
    );
    succeeded(repo.whytrail(["flush"]));
    const summaries = (texts) => texts.filter((text) => text.startsWith("feat")).sort();
    expect(summaries(repo.entries().map((entry) => entry.summary))).toEqual(summaries(repo.subjects()));
    expect([summaries(repo.subjects()).length, repo.status()]).toEqual([9, ""]);
  });

  test("a note about a conflict's resolution goes to the merge", () => {
    const repo = project(layout);
    repo.git("switch", "-c", "side");
    repo.commit("feat: side", { "base.txt": "side\n" });
    repo.git("switch", "main");
    repo.commit("feat: main", { "base.txt": "main\n" });
    repo.run("git", ["merge", "side"]);
    repo.write({ "base.txt": "both\n" });
    succeeded(repo.whytrail(["log", "--decision", "kept both"]));
    final(repo, ["commit", "-am", "Merge side"]);
    const id = repo.id();
    final(repo, ["commit", "--amend", "-m", "Merge the side"]);
    expect(repo.entry()).toMatchObject({
      context_id: id,
      summary: "Merge the side",
      changes: { files: ["base.txt"] },
    });
    expect(found(repo, "search", "kept both")[0].git.commit_sha).toBe(repo.git("rev-parse", "HEAD"));
    expect(repo.entries()).toHaveLength(4);
    repo.expectClean();
  });
});

test("the id that simple-git returns can be pushed", async () => {
  const repo = project("split");
  repo.git("init", "-q", "--bare", "../host");
  repo.git("remote", "add", "origin", "../host");
  const { GIT_EDITOR, ...env } = repo.sandbox.env;
  const git = simpleGit(repo.dir, { allowEnvironment: Object.keys(env) }).env(env);
  repo.write({ "a.txt": "a\n" });
  const { commit } = await git.add("a.txt").commit(REASON);
  await git.push("origin", `${commit}:refs/heads/main`);
  await git.push("origin", "main");
  expect([commit, repo.entry().summary]).toEqual([repo.git("rev-parse", "HEAD"), REASON]);
});

test.each([
  ["runs the hooks by itself", true],
  ["runs no hooks", false],
])("the commit of a library that %s stands, and gets its notes", (_, runsHooks) => {
  const repo = project("split");
  repo.write({ "base.txt": "by a library\n", ".git/COMMIT_EDITMSG": "feat: library\n" });
  repo.git("add", "base.txt");
  succeeded(repo.whytrail(["log", "--decision", "for the library"]));
  // As GitPython does.
  const run = (...call) => runsHooks && succeeded(repo.run("sh", call, { env: { GIT_EDITOR: ":" } }));
  run(".git/hooks/pre-commit");
  run(".git/hooks/commit-msg", ".git/COMMIT_EDITMSG");
  const commit = repo.git("commit-tree", "-p", "HEAD", "-F", ".git/COMMIT_EDITMSG", repo.git("write-tree"));
  repo.git("update-ref", "-m", "commit: feat: library", "HEAD", commit);
  run(".git/hooks/post-commit");
  expect([repo.git("rev-parse", "HEAD"), repo.status()]).toEqual([commit, ""]);
  repo.commit("feat: next", { "next.txt": "n\n" });
  expect(repo.added().filter((entry) => entry.git.commit_sha)).toMatchObject([
    { git: { commit_sha: commit }, summary: "feat: library", decisions: [{ title: "for the library" }] },
  ]);
});

test("where git's process cannot be seen, commits and amends still get their entries", () => {
  const repo = project("split");
  // Git for Windows hides it. Here, git only has another name.
  repo.run("sh", ["-c", 'ln -s "$(command -v git)" ../hidden']);
  const env = { GIT_EXEC_PATH: repo.git("--exec-path"), GIT_AUTHOR_DATE: "@1700000000 +0000" };
  const commit = (...args) => succeeded(repo.run("../hidden", ["commit", ...args], { env }));
  expect(
    repo.run("../hidden", ["commit", "-m", "x"], { env: { GIT_EXEC_PATH: env.GIT_EXEC_PATH } }).status,
  ).toBe(1);
  repo.write({ "base.txt": "1\n" });
  repo.note("**Decision**: unseen");
  commit("-am", "feat: first");
  const id = repo.id();
  expect(repo.entry()).toMatchObject({ summary: "Change base.txt", decisions: [{ title: "unseen" }] });
  commit("--amend", "-m", REASON);
  expect([repo.id(), found(repo, "history").map((entry) => entry.summary)]).toEqual([
    id,
    [REASON, "chore: start"],
  ]);
  repo.expectClean();
});

test("the trailer goes before a sign-off, which git then does not repeat", () => {
  const repo = project();
  repo.git("commit", "--allow-empty", "-s", "-m", "feat: a", "-m", "Closes #1\nChange-Id: I123");
  repo.git("commit", "--allow-empty", "-s", "--amend", "--no-edit");
  const signOff = "Signed-off-by: Test Author <author@example.com>";
  expect(repo.message().split("\n").slice(-2)).toEqual([`Context-Id: ${repo.id()}`, signOff]);
  expect(repo.message().match(/Signed-off-by/g)).toHaveLength(1);
});

test("removing a worktree loses none of its pending entries", () => {
  const repo = project("split");
  repo.git("worktree", "add", "../linked");
  repo.at("linked").work("a");
  succeeded(repo.at("linked").whytrail(["log", "--commit", "HEAD", "--decision", "learned later"]));
  repo.git("merge", "linked");
  repo.git("worktree", "remove", "../linked");
  expect(found(repo, "search", "learned")[0].summary).toBe("feat: add a");
});

test("pending entries that the first release kept in a linked worktree outlive it", () => {
  const repo = project("split");
  repo.git("worktree", "add", "../linked");
  const linked = repo.at("linked");
  linked.work("a");
  succeeded(linked.whytrail(["log", "--commit", "HEAD", "--decision", "learned later"]));
  renameSync(repo.statePath("pending"), linked.statePath("pending"));
  repo.git("merge", "linked");
  repo.work("b");
  repo.git("worktree", "remove", "../linked");
  expect(repo.lines().join()).toContain("learned later");
});

test.each([
  ["an editor", [], "shared\n\n\n\n\nmoved on\n"],
  ["--no-verify", ["--no-verify"], undefined],
])("what is pending after %s follows a host's squash that keeps only a title", (_, options, onMain) => {
  const repo = project("split");
  repo.commit("chore: share", { "shared.txt": "shared\n\n\n\n\nend\n" });
  repo.git("switch", "-c", "topic");
  repo.write({ "shared.txt": "polled\n\n\n\n\nend\n" });
  succeeded(repo.gitWith({ message: REASON }, "commit", "-a", ...options));
  repo.git("switch", "main");
  // The same file, changed otherwise, is not that commit.
  repo.commit("chore: other", onMain ? { "shared.txt": onMain } : { "other.txt": "other\n" });
  expect(found(repo, "search", "proxies")).toEqual([]);
  succeeded(repo.gitWith({ WHYTRAIL: "0" }, "merge", "--squash", "topic"));
  succeeded(repo.gitWith({ WHYTRAIL: "0", GIT_REFLOG_ACTION: "pull" }, "commit", "-m", "Poll (#7)"));
  const squash = repo.git("rev-parse", "HEAD");
  repo.work("next");
  expect(repo.added().find(({ summary }) => summary === REASON).git.commit_sha).toBe(squash);
  expect(repo.pending()).toEqual([]);
});

test("a pending revert stays with its branch, though an earlier commit wrote the same files", () => {
  const repo = project("split");
  repo.commit("feat: one", { "n.txt": "1\n" });
  repo.commit("feat: two", { "n.txt": "2\n" });
  repo.git("switch", "-c", "topic");
  repo.git("revert", "--no-edit", "HEAD");
  repo.git("switch", "main");
  repo.work("next");
  expect(repo.added()).toHaveLength(1);
});
