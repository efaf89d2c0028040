import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bareProject, LAYOUTS, project, succeeded } from "./project.ts";

function expectPlainCapture(repo) {
  succeeded(repo.whytrail(["log", "decided a"]));
  repo.commit("feat: a", { "a.txt": "a\n" });
  const id = repo.id();
  repo.git("commit", "--amend", "-m", "feat: a, reworded");
  expect(repo.added()).toEqual([repo.entry()]);
  expect([repo.id(), repo.titles()]).toEqual([id, ["decided a"]]);
  repo.expectClean();
}

function cloneOf(origin, ...args) {
  origin.git("clone", ...args, `file://${origin.dir}`, "../clone");
  return origin.at("clone");
}

const PLACES = {
  "a linked worktree": (layout) => {
    const repo = project(layout);
    repo.git("worktree", "add", "../linked");
    return repo.at("linked");
  },
  "a submodule": (layout) => {
    const inner = project(layout);
    inner.git("init", "../outer");
    inner.at("outer").git("-c", "protocol.file.allow=always", "submodule", "add", inner.dir, "lib");
    inner.at("outer/lib").init();
    return inner.at("outer/lib");
  },
  "a sparse checkout": (layout) => {
    const repo = project(layout);
    repo.git("sparse-checkout", "set", "--sparse-index", "src");
    expect(repo.has(".context/config.json")).toBe(false);
    return repo;
  },
  "a shallow clone": (layout) => {
    const origin = project(layout);
    origin.work("deep");
    const clone = cloneOf(origin, "--depth=1");
    clone.init();
    return clone;
  },
  "SHA-256": (layout) => project(layout, { initArgs: ["--object-format=sha256"] }),
  autocrlf: (layout) => {
    const clone = cloneOf(project(layout), "-c", "core.autocrlf=true", "-c", "core.safecrlf=warn");
    clone.init();
    return clone;
  },
  "odd names": (layout) => {
    const repo = project(layout, { name: `it's a "repo" $HOME 仓库` });
    repo.git("switch", "-c", "feat/$(id)&'名'");
    repo.commit("odd", { '-rf "q" *\n.txt': "x\n" });
    expect(repo.entry().changes.files).toEqual(['-rf "q" *\n.txt']);
    return repo;
  },
  "a repository that has been moved": (layout) => {
    const repo = project(layout);
    renameSync(repo.dir, join(repo.sandbox.dir, "moved"));
    return repo.at("moved");
  },
  "a repository without reflogs": (layout) => {
    const repo = project(layout);
    repo.git("config", "core.logAllRefUpdates", "false");
    repo.run("rm", ["-r", ".git/logs"]);
    return repo;
  },
};

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test.each(Object.keys(PLACES))("a commit in %s is as any other", (place) => {
    expectPlainCapture(PLACES[place](layout));
  });

  test("nothing happens on a branch without .context/, and its notes stay ignored", () => {
    const repo = bareProject();
    repo.commit("before", { "a.txt": "a\n" });
    repo.git("branch", "old");
    repo.write({ ".context/config.json": JSON.stringify({ history: { layout } }) });
    repo.init();
    repo.git("add", "-A");
    repo.git("commit", "-m", "start");
    repo.note("waiting on main");
    repo.git("switch", "old");
    expect(repo.run("git", ["commit", "--allow-empty", "-m", "plain"]).stderr).toBe("");
    expect([repo.message(), repo.git("ls-files"), repo.status()]).toEqual(["plain", "a.txt", ""]);
  });

  test("an orphan branch keeps the entries that it starts with apart", () => {
    const repo = project(layout);
    repo.work("a");
    repo.git("checkout", "--orphan", "fresh");
    repo.git("commit", "-m", "start again");
    expect([repo.entries().length, repo.entry().git.trailers["Context-Refs"]]).toEqual([3, undefined]);
  });
});

test("with reftable, where git has it, the reflog shows one step", ({ skip }) => {
  if (bareProject().run("git", ["init", "--ref-format=reftable", "../probe"]).status !== 0) skip();
  const repo = project("single", { initArgs: ["--ref-format=reftable"] });
  expectPlainCapture(repo);
  expect(repo.git("reflog", "--format=%gs", "main").split("\n")).toHaveLength(3);
  expect(repo.git("rev-parse", "HEAD@{2}")).toBe(repo.git("rev-parse", "HEAD^"));
});

test("a sparse checkout still obeys redact.deny", () => {
  const repo = project("split", { config: { redact: { deny: ["Project Falcon"] } } });
  repo.git("sparse-checkout", "set", "src");
  repo.note("Chosen for Project Falcon");
  repo.commit("feat: a", { "a.txt": "a\n" });
  expect(repo.titles()).toEqual(["Chosen for [REDACTED]"]);
});

test("a root .gitignore of *.jsonl does not keep entries out", () => {
  const repo = bareProject();
  repo.write({ ".gitignore": "*.jsonl\n" });
  repo.init();
  repo.work("a");
  expect(repo.titles()).toEqual(["decided a"]);
});

test.each(["ignored", "a link"])("when .context/ is %s, entries stay pending and can be found", (how) => {
  const repo = bareProject();
  if (how === "ignored") repo.write({ ".gitignore": ".context/\n" });
  else {
    repo.write({ "../elsewhere/keep": "" });
    symlinkSync("../elsewhere", join(repo.dir, ".context"));
  }
  expect(repo.init().stderr).toContain("pending");
  repo.work("a");
  repo.work("b");
  expect(repo.git("ls-files")).toBe("a.txt\nb.txt");
  expect(JSON.parse(repo.whytrail(["search", "decided", "--json"]).stdout)).toHaveLength(2);
});
