import { mkdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bareProject, project, succeeded } from "./project.ts";

describe("init", () => {
  test("adds what is missing, says what it did, commits nothing, and can be run again", () => {
    const repo = bareProject();
    repo.write({
      "sub/x": "",
      ".context/prefs/workflow.md": "ours\n",
      ".context/.gitignore": "mine",
      "AGENTS.md": "# Agents\r\n",
    });
    symlinkSync("AGENTS.md", join(repo.dir, "CLAUDE.md"));
    const { stdout } = repo.whytrail(["init"], { cwd: join(repo.dir, "sub") });
    expect(stdout).toMatch(/created +\.context\/prefs\/coding-style\.md/);
    expect(stdout).toContain("because this repository has no remote");
    expect(repo.read(".context/prefs/workflow.md")).toBe("ours\n");
    expect(repo.read(".context/.gitignore")).toMatch(/^mine\n/);
    expect(repo.read("AGENTS.md").match(/whytrail:start -->\r\n/g)).toHaveLength(1);
    expect(repo.has("GEMINI.md")).toBe(false);
    expect(repo.git("ls-files")).toBe("");
    const ignored = [
      "current/branches/main/uncommit.md",
      "history/session.log",
      "prefs/a.raw.log",
      "x.swp",
    ].map((path) => `.context/${path}`);
    expect(repo.git("check-ignore", ...ignored).split("\n")).toEqual(ignored);

    const before = repo.snapshot();
    expect(repo.init().stdout).toContain("Nothing changed");
    expect(repo.snapshot()).toEqual(before);
  });

  test.each([
    ['{"history": {"layout": "both"}}', 'history.layout must be one of "auto", "single", "split"'],
    ['{"redact": {"denny": []}}', "redact.denny is not a setting"],
    ['{\n"a" 1}', "line 2 is not valid JSON"],
  ])("refuses the config %j, naming the file and the key", (config, message) => {
    const repo = bareProject();
    repo.write({ ".context/config.json": config });
    expect(repo.whytrail(["init"])).toMatchObject({
      status: 1,
      stderr: `whytrail: .context/config.json: ${message}. Correct the file.\n`,
    });
    expect(repo.has(".git/hooks/post-commit")).toBe(false);
  });

  test("outside a repository says so", () => {
    const repo = bareProject();
    const { status, stderr } = repo.whytrail(["-C", "../home", "init"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("is not in a git repository")]);
  });

  test("writes through no link that a clone could hold", () => {
    const repo = bareProject();
    repo.write({ "../outside": "precious\n", ".context/keep": "" });
    symlinkSync("../outside", join(repo.dir, "CLAUDE.md"));
    symlinkSync("../../outside", join(repo.dir, ".context/.gitignore"));
    expect(repo.whytrail(["init"]).stderr).toContain(".context/.gitignore is a symbolic link");
    repo.run("rm", [".context/.gitignore"]);
    repo.init();
    expect(repo.read("../outside")).toBe("precious\n");
  });
});

describe("hooks that were there", () => {
  function withOwnHooks() {
    const repo = bareProject();
    repo.write({ "CLAUDE.md": "no final newline", ".git/hooks/lib.cjs": "module.exports = 'beside';" });
    repo.hook(
      "prepare-commit-msg",
      '#!/bin/bash -eu\ngrep -q WIP "$1" && exit 3\necho "$(basename "$0") $2" > ../prepare',
    );
    repo.hook(
      "post-rewrite",
      `#!${process.execPath}
const fs = require("node:fs");
fs.writeFileSync("../rewrite", [require("node:path").basename(__filename), require("./lib.cjs"), process.argv[2], fs.readFileSync(0)].join(" "));`,
    );
    repo.hook("on-commit", 'git rev-parse HEAD > "$(dirname "$0")/../../../pushed"', "scripts");
    symlinkSync("../../scripts/on-commit", join(repo.dir, ".git/hooks/post-commit"));
    return repo;
  }

  test("keep their name, arguments, stdin and exit code, and see the sealed commit", () => {
    const repo = withOwnHooks();
    repo.init();
    repo.work("a");
    const old = repo.git("rev-parse", "HEAD");
    expect([repo.read("../prepare"), repo.read("../pushed")]).toEqual([
      "prepare-commit-msg message\n",
      `${old}\n`,
    ]);
    repo.git("commit", "--amend", "-m", "reworded");
    expect(repo.read("../rewrite")).toBe(
      `post-rewrite beside amend ${old} ${repo.git("rev-parse", "HEAD")}\n`,
    );
    expect(repo.run("git", ["commit", "--allow-empty", "-m", "WIP"]).status).toBe(1);
    expect(repo.whytrail(["doctor"]).stdout).toContain("Git reaches whytrail from every hook");
  });

  test("come back byte for byte with uninstall, which a dry run only lists", () => {
    const repo = withOwnHooks();
    const before = repo.snapshot();
    repo.init();
    repo.note("not archived");
    const installed = repo.snapshot();
    expect(repo.whytrail(["uninstall", "--dry-run"]).stdout).toMatch(/restored +\.git\/hooks\/post-commit/);
    expect(repo.snapshot()).toEqual(installed);
    expect(repo.whytrail(["uninstall"]).stderr).toContain("no commit has archived yet: 1");
    expect(repo.snapshot()).toEqual(before);
    expect(repo.has(".context/config.json")).toBe(true);
  });

  test("are all that uninstall leaves, with the notes, also in a linked worktree", () => {
    const repo = project();
    repo.git("worktree", "add", "../linked");
    for (const tree of [repo, repo.at("linked")]) {
      tree.work("a");
      succeeded(tree.whytrail(["search", "decided"]));
    }
    repo.whytrail(["uninstall"]);
    expect(Object.keys(repo.snapshot()).filter((path) => path.includes("whytrail/"))).toEqual([
      ".git/whytrail/consumed-notes.jsonl",
      ".git/worktrees/linked/whytrail/consumed-notes.jsonl",
    ]);
  });

  test("stay off if they were not executable", () => {
    const repo = bareProject();
    repo.write({ ".git/hooks/prepare-commit-msg": "#!/bin/sh\nexit 1\n" });
    repo.init();
    repo.work("a");
    repo.whytrail(["uninstall"]);
    expect(statSync(join(repo.dir, ".git/hooks/prepare-commit-msg")).mode & 0o111).toBe(0);
  });

  test("that call post-commit after a merge do not get an arrived commit rewritten", () => {
    const repo = project();
    repo.git("switch", "-c", "theirs");
    succeeded(repo.gitWith({ WHYTRAIL: "0" }, "commit", "--allow-empty", "-m", "theirs"));
    repo.git("switch", "main");
    repo.hook("post-merge", 'exec "$(dirname "$0")/post-commit"');
    for (const name of ["post-checkout", "pre-push"])
      symlinkSync("post-commit", join(repo.dir, ".git/hooks", name));
    repo.git("merge", "theirs");
    repo.git("checkout", "--", "base.txt");
    expect(repo.git("rev-parse", "HEAD")).toBe(repo.git("rev-parse", "theirs"));
    repo.work("a");
    repo.note("for later");
    repo.git("push", ".", "main:pushed");
    expect(repo.git("rev-parse", "HEAD")).toBe(repo.git("rev-parse", "pushed"));
  });

  test("in a tracked folder get a line with no path of this machine", () => {
    const repo = bareProject();
    repo.hook("post-commit", "echo ran > ../ran", ".githooks");
    repo.git("config", "core.hooksPath", ".githooks");
    repo.init();
    repo.work("a");
    expect([repo.titles(), repo.read("../ran")]).toEqual([["decided a"], "ran\n"]);
    expect(repo.read(".githooks/post-commit")).not.toContain(repo.sandbox.dir);
  });
});

describe("a global core.hooksPath", () => {
  function withGlobalHooks() {
    const repo = bareProject();
    repo.hook("pre-commit", "! git diff --cached | grep -q FORBIDDEN", "../home/hooks");
    repo.hook("post-commit", `git rev-parse HEAD > '${repo.sandbox.dir}/seen'`, "../home/hooks");
    repo.git("config", "--global", "core.hooksPath", "~/hooks");
    return repo;
  }
  const isRefused = (repo) => {
    repo.write({ "bad.txt": "FORBIDDEN" });
    repo.git("add", "bad.txt");
    return repo.run("git", ["commit", "-m", "bad"]).status === 1;
  };

  test("is left as it is, and its hooks still run: in worktrees, and after the repository moves", () => {
    const repo = withGlobalHooks();
    const home = repo.at("home").snapshot();
    expect(repo.init().stdout).toContain("shared with other repositories");
    repo.git("add", "-A");
    repo.work("a");
    expect(repo.read("../seen").trim()).toBe(repo.git("rev-parse", "HEAD"));
    expect(repo.at("home").snapshot()).toEqual(home);
    repo.git("worktree", "add", "../linked");
    repo.at("linked").work("b");
    expect(isRefused(repo.at("linked"))).toBe(true);

    renameSync(repo.dir, join(repo.sandbox.dir, "moved"));
    const moved = repo.at("moved");
    expect(moved.whytrail(["doctor"]).status).toBe(1);
    succeeded(moved.whytrail(["doctor", "--fix"]));
    moved.work("c");
    expect(isRefused(moved)).toBe(true);
  });

  test("is what git uses again after uninstall", () => {
    const repo = withGlobalHooks();
    const before = repo.snapshot();
    repo.init();
    repo.whytrail(["uninstall"]);
    expect(repo.snapshot()).toEqual(before);
  });

  test("is written into when asked, and does nothing in other repositories", () => {
    const repo = withGlobalHooks();
    const original = repo.read("../home/hooks/post-commit");
    repo.init("--shared-hooks");
    repo.work("a");
    repo.git("init", "../other");
    repo.at("other").commit("plain", { ".context/config.json": "{}" });
    expect(repo.at("other").message()).toBe("plain");
    repo.whytrail(["uninstall", "--shared-hooks"]);
    expect(repo.read("../home/hooks/post-commit")).toBe(original);
  });
});

describe("the shims", () => {
  test("work from a GUI whose PATH has only git", () => {
    const repo = project();
    const bin = join(repo.sandbox.dir, "bin");
    mkdirSync(bin);
    symlinkSync(repo.run("sh", ["-c", "command -v git"]).stdout.trim(), join(bin, "git"));
    succeeded(
      repo.gitWith(
        { PATH: bin, NODE_OPTIONS: "--require /missing" },
        "commit",
        "--allow-empty",
        "-m",
        "from a GUI",
      ),
    );
    expect(repo.entry().summary).toBe("from a GUI");
  });

  test("let the commit through when whytrail is gone, and say so", () => {
    const repo = project();
    const launch = repo.statePath("launch.sh");
    repo.write({
      ".git/whytrail/launch.sh": readFileSync(launch, "utf8").replace(
        /^whytrail_home=.*/m,
        "whytrail_home='/gone'",
      ),
    });
    const { status, stderr } = repo.gitWith(
      { PATH: "/usr/bin:/bin" },
      "commit",
      "--allow-empty",
      "-m",
      "plain",
    );
    expect([status, repo.message(), stderr]).toEqual([
      0,
      "plain",
      expect.stringContaining("not installed any more"),
    ]);
    expect(repo.whytrail(["doctor"]).stdout).toContain("no longer in /gone");
  });

  test("find another Node when theirs is gone, and are skipped by WHYTRAIL=0", () => {
    const repo = project();
    repo.useNode("/gone/node");
    repo.work("a");
    expect(repo.gitWith({ WHYTRAIL: "0" }, "commit", "--allow-empty", "-m", "skipped").stderr).toBe("");
    expect([repo.message(), repo.added()]).toEqual(["skipped", []]);
  });
});
