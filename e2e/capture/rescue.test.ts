import { describe, expect, test } from "vitest";
import { LAYOUTS, project, SECRET, succeeded } from "./project.ts";

const history = (repo) => JSON.parse(repo.whytrail(["history", "--json"]).stdout);
const statusOf = (repo, id) => history(repo).find((entry) => entry.context_id === id)?.status;
const titlesOf = (entry) => entry.decisions.map((decision) => decision.title);

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test.each(["a search", "a commit"])(
    "an entry that a host's revert removed is brought back by %s",
    (next) => {
      const repo = project(layout);
      const id = repo.work("a");
      succeeded(repo.gitWith({ WHYTRAIL: "0" }, "revert", "--no-edit", "HEAD"));
      if (next === "a search") expect(statusOf(repo, id)).toBe("reverted");
      repo.work("b");
      expect(titlesOf(repo.entries().find((entry) => entry.context_id === id))).toEqual(["decided a"]);
      expect([statusOf(repo, id), repo.pending(), repo.titles()]).toEqual(["reverted", [], ["decided b"]]);
      repo.expectClean();
    },
  );

  test("entries that a dropped commit carried are carried again", () => {
    const repo = project(layout);
    repo.git("config", "whytrail.seal", "false");
    const id = repo.work("a");
    repo.git("config", "whytrail.seal", "true");
    repo.work("carrier");
    repo.git("reset", "--hard", "HEAD^");
    repo.work("second carrier");
    expect(repo.ids()).toContain(id);
    repo.work("kept");
    succeeded(repo.rebase("HEAD~2", ["drop HEAD^", "pick HEAD"]));
    succeeded(repo.whytrail(["flush"]));
    expect(repo.ids().filter((other) => other === id)).toHaveLength(1);
    repo.expectClean();
  });

  test("an undone entry that was stashed still joins its files", () => {
    const repo = project(layout);
    const id = repo.work("a");
    repo.git("reset", "HEAD^");
    repo.git("stash", "-u");
    repo.work("b");
    repo.git("stash", "pop");
    repo.commit("feat: a again", { "a.txt": "a\n" });
    expect([repo.id(), repo.titles()]).toEqual([id, ["decided a"]]);
    repo.expectClean();
  });

  test("a staged forget stays staged through a commit of other paths", () => {
    const repo = project(layout);
    const id = repo.work("regret");
    succeeded(repo.whytrail(["forget", id]));
    repo.write({ "base.txt": "edited\n" });
    repo.git("commit", "-m", "only base", "base.txt");
    repo.git("commit", "-m", "chore: forget");
    expect(repo.run("git", ["grep", "decided regret", "HEAD"]).stdout).toBe("");
    repo.expectClean();
  });

  test("a rebase takes no note from before it, and an aborted one keeps those written at a stop", () => {
    const repo = project(layout);
    for (const name of ["a", "b"]) repo.work(name);
    repo.note("for the next commit");
    repo.git("rebase", "HEAD~2", "--exec", "git commit --amend --no-edit");
    succeeded(repo.rebase("HEAD~2", ["edit HEAD^", "edit HEAD"]));
    repo.note("**Decision**: at the stop", "main");
    repo.write({ "a.txt": "edited\n" });
    repo.git("add", "a.txt");
    repo.git("rebase", "--continue");
    repo.git("rebase", "--abort");
    expect(repo.notes()).toEqual(["for the next commit", "**Decision**: at the stop"]);
  });

  test("a rebase takes no note that has the very time of its start", () => {
    const repo = project(layout);
    repo.work("a");
    const log = ".context/current/branches/main/session.log";
    repo.write({ [log]: "## one\nfirst\n\n## two\nsecond\n" });
    // File times move in ticks, which a note and a rebase right after it can share.
    const amend = `touch -r .git/rebase-merge/onto ${log} && git commit --amend --no-edit`;
    repo.git("rebase", "HEAD~", "--exec", amend);
    expect([repo.titles(), repo.notes().length]).toEqual([["decided a"], 2]);
  });

  test("a note written at a stop joins that commit on --continue", () => {
    const repo = project(layout);
    for (const name of ["a", "b"]) repo.work(name);
    repo.note("for the next commit");
    succeeded(repo.rebase("HEAD~2", ["edit HEAD^", "pick HEAD"]));
    repo.note("**Decision**: at the stop", "main");
    repo.write({ "a.txt": "edited\n" });
    repo.git("add", "a.txt");
    repo.git("rebase", "--continue");
    expect([repo.titles("HEAD^"), repo.notes()]).toEqual([
      ["decided a", "at the stop"],
      ["for the next commit"],
    ]);
  });

  test("a reason added later is in the merged entry after a fixup", () => {
    const repo = project(layout);
    for (const name of ["a", "b"]) repo.work(name);
    succeeded(repo.whytrail(["log", "--commit", "HEAD^", "--decision", "learned later"]));
    succeeded(repo.rebase("HEAD~2", ["pick HEAD^", "fixup HEAD"]));
    expect([repo.titles(), repo.pending()]).toEqual([["decided a", "learned later", "decided b"], []]);
  });
});

test.each(["a search", "a commit of the config"])(
  "a word that is denied later leaves the local copies at %s",
  (next) => {
    const repo = project();
    repo.git("config", "whytrail.seal", "false");
    repo.note("**Decision**: ship Falcon");
    repo.commit("feat: a", { "a.txt": "a\n" });
    repo.git("config", "whytrail.seal", "true");
    repo.work("carrier");
    const holding = (text) => repo.run("grep", ["-rlF", text, ".git/whytrail"]).stdout;
    const copies = [/carried\//, /consumed-notes/];
    for (const copy of copies) expect(holding("Falcon")).toMatch(copy);
    repo.write({ ".context/config.json": JSON.stringify({ redact: { deny: ["Falcon"] } }) });
    if (next === "a search") history(repo);
    else repo.git("commit", "-am", "chore: deny a name");
    expect(holding("Falcon")).toBe("");
    for (const copy of copies) expect(holding("ship [REDACTED]")).toMatch(copy);
  },
);

describe("pending entries", () => {
  function unsealed() {
    const repo = project();
    repo.git("config", "whytrail.seal", "false");
    repo.git("switch", "-c", "topic");
    return { repo, ids: [repo.work("a"), repo.work("b")] };
  }

  test.each(["merge --squash", "fixup"])("are merged by %s", (way) => {
    const { repo, ids } = unsealed();
    if (way === "fixup") succeeded(repo.rebase("main", ["pick HEAD^", "fixup HEAD"]));
    else {
      repo.git("switch", "main");
      repo.git("merge", "--squash", "topic");
      repo.git("commit", "-m", "feat: both");
    }
    expect(JSON.parse(repo.whytrail(["flush", "--json"]).stdout)).toMatchObject({ stored: 3, elsewhere: 0 });
    const [merged] = history(repo);
    expect([titlesOf(merged), merged.git.trailers["Context-Refs"]]).toEqual([
      ["decided a", "decided b"],
      ids.join(", "),
    ]);
  });

  test("follow a cherry-pick, and are shown only on their own branch", () => {
    const { repo, ids } = unsealed();
    repo.git("switch", "main");
    repo.git("cherry-pick", "topic");
    expect(history(repo).map(titlesOf)).toEqual([["decided b"], []]);
    expect(history(repo)[0].context_id).toBe(ids[1]);
  });

  test("follow a host's squash that kept their trailers", () => {
    const { repo, ids } = unsealed();
    repo.git("switch", "main");
    repo.git("merge", "--squash", "topic");
    succeeded(repo.gitWith({ WHYTRAIL: "0" }, "commit"));
    repo.git("branch", "-D", "topic");
    const sha = repo.git("rev-parse", "HEAD");
    expect(JSON.parse(repo.whytrail(["flush", "--json"]).stdout)).toMatchObject({ stored: 2, elsewhere: 0 });
    expect(repo.added().map((entry) => [entry.context_id, entry.git.commit_sha])).toEqual(
      ids.map((id) => [id, sha]),
    );
  });

  test("of work that a hard reset threw away join nothing", () => {
    const { repo } = unsealed();
    repo.git("reset", "--hard", "HEAD^");
    repo.commit("feat: another b", { "b.txt": "something else\n" });
    expect(repo.pending().flatMap(titlesOf)).toEqual(["decided a"]);
  });

  test("of another worktree are carried once its commits are merged", () => {
    const repo = project();
    repo.git("worktree", "add", "../linked");
    repo.at("linked").note("**Decision**: from the other tree");
    repo.at("linked").git("-c", "whytrail.seal=false", "commit", "--allow-empty", "-m", "unsealed");
    repo.git("merge", "linked");
    repo.work("a");
    expect(repo.entries().flatMap(titlesOf)).toEqual(["from the other tree", "decided a"]);
  });
});

test("a hand commit in a stopped rebase is sealed whatever a tool calls it", () => {
  const repo = project();
  repo.work("a");
  succeeded(repo.rebase("HEAD^", ["edit HEAD"]));
  succeeded(repo.gitWith({ GIT_REFLOG_ACTION: "tool" }, "commit", "--allow-empty", "-m", "by a tool"));
  succeeded(repo.gitWith({ GIT_REFLOG_ACTION: "tool" }, "rebase", "--continue"));
  expect(repo.entry().summary).toBe("by a tool");
});

test("a config that is broken elsewhere still has its deny list obeyed", () => {
  const repo = project();
  repo.write({ ".context/config.json": '{"redact": {"deny": ["Zebrafish"]}, "history": {"layout": splitt}' });
  repo.commit("feat: ship Zebrafish");
  expect(repo.entry().summary).toBe("feat: ship [REDACTED]");
});

test("a secret in a branch's name is not in the copy of its notes", () => {
  const repo = project();
  repo.git("switch", "-c", `fix/${SECRET}`);
  repo.work("a");
  expect(repo.read(".git/whytrail/consumed-notes.jsonl")).toContain('"branch":"fix/[REDACTED]"');
});
