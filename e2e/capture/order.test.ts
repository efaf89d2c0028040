import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasProgram, succeeded } from "./project.ts";
import { LEFTHOOK, pathWith, runHusky, watchedProject } from "./tools.ts";

/** Refuses a commit while `../refuse` exists, and otherwise formats and stages a.txt. */
const JOB = "echo job >> ../calls; [ ! -e ../refuse ] || exit 7; echo formatted > a.txt; git add a.txt";
const job = (repo) => repo.script("job", JOB);

const lefthook = (name, config) => (repo) => {
  pathWith(repo, { lefthook: LEFTHOOK });
  const fix = repo.script("fix", JOB.replace("; git add a.txt", ""));
  repo.write({ [name]: config(fix), "base.yml": "pre-commit:\n  parallel: true\n" });
  const install = () => succeeded(repo.run("lefthook", ["install"]));
  install();
  return install;
};

const framework = (isFirst) => (repo) => {
  const hook = `{id: job, name: job, entry: ${job(repo)}, language: system, always_run: true, pass_filenames: false}`;
  repo.commit("start", { ".pre-commit-config.yaml": `repos: [{repo: local, hooks: [${hook}]}]\n` });
  const install = () => succeeded(repo.run("pre-commit", ["install"]));
  if (isFirst) install();
  return install;
};

/** Each sets a tool up, and may return what happens after `init`. */
const SETUPS = {
  "a script that traps and exits": (repo) => repo.hook("pre-commit", `trap : EXIT\n${JOB}\nexit 0`),
  "a bash script that execs": (repo) =>
    repo.hook(
      "pre-commit",
      `#!/bin/bash -eu\n[[ $- = *e*u* && \${BASH_SOURCE[0]} = "$0" ]]\nexec ${job(repo)}`,
    ),
  "a job appended later": (repo) => () =>
    repo.hook("pre-commit", `${repo.read(".git/hooks/pre-commit")}${JOB}`),
  "a job put above later": (repo) => () =>
    repo.hook("pre-commit", repo.read(".git/hooks/pre-commit").replace("\n", `\n${job(repo)}\n`)),
  "jobs above and below": (repo) => () =>
    repo.hook("pre-commit", `${repo.read(".git/hooks/pre-commit").replace("\n", "\ntrue\n")}${JOB}`),
  "a link": (repo) => symlinkSync(job(repo), join(repo.dir, ".git/hooks/pre-commit")),
  "a committed folder": (repo) => {
    repo.hook("pre-commit", JOB, ".githooks");
    repo.git("config", "core.hooksPath", ".githooks");
  },
  "a shared folder": (repo) => {
    repo.hook("pre-commit", JOB, "../home/hooks");
    repo.git("config", "--global", "core.hooksPath", "~/hooks");
  },
  husky: (repo) => {
    repo.write({ ".husky/pre-commit": `${job(repo)}\nexit 0\n` });
    runHusky(repo);
    return () => runHusky(repo);
  },
  "lefthook, parallel through extends": lefthook(
    "lefthook.yml",
    (fix) => `extends: [base.yml]\npre-commit:\n  jobs:\n    - run: ${fix}\n      stage_fixed: true\n`,
  ),
  "lefthook with an rc of its own": lefthook(
    "lefthook.toml",
    (fix) => `rc = "~/.lefthookrc"\n[pre-commit.commands.zz]\nrun = "${fix}"\nstage_fixed = true\n`,
  ),
  ...(hasProgram("pre-commit") && {
    "the pre-commit framework, installed again": framework(true),
    "the pre-commit framework, installed later": framework(false),
  }),
};

describe.each(Object.keys(SETUPS))("with %s", (name) => {
  test("our pre-commit step runs once, last, and only if the commit may go ahead", () => {
    const { repo, init, calls } = watchedProject();
    const later = SETUPS[name](repo);
    init();
    if (typeof later === "function") later();
    repo.write({ "a.txt": "raw\n", "../refuse": "" });
    repo.git("add", "-A");
    expect(repo.git("ls-files")).not.toContain("post-index-change");
    expect(calls()).toContain("post-index-change 0 0");
    const commitCalls = () => calls().filter((call) => !call.startsWith("post-index-change"));
    expect(repo.run("git", ["commit", "-m", "refused"]).status).toBe(1);
    expect(commitCalls()).toEqual(["job"]);
    repo.run("rm", ["../refuse"]);
    repo.git("commit", "-m", "accepted");
    expect(commitCalls()).toEqual([
      "job",
      "pre-commit formatted",
      "prepare-commit-msg .git/COMMIT_EDITMSG message",
      "commit-msg .git/COMMIT_EDITMSG",
      "post-commit",
    ]);
  });
});

test("a commit that a job makes elsewhere gets our step too", () => {
  const { repo, init, calls } = watchedProject();
  repo.hook(
    "pre-commit",
    "[ -e ../nested ] || { : > ../nested; git commit -q --allow-empty -m inner; exit 1; }",
  );
  init();
  repo.run("git", ["commit", "--allow-empty", "-m", "outer"]);
  expect(calls().filter((call) => call.startsWith("pre-commit"))).toHaveLength(1);
});

test.each([
  [3, 1],
  [1, 0],
])("our step's status %i ends the commit with %i", (status, expected) => {
  const { repo, init } = watchedProject(`exit ${status}`);
  repo.hook("pre-commit", "#!/bin/sh -e\ntrue");
  init();
  expect(repo.run("git", ["commit", "--allow-empty", "-m", "work"]).status).toBe(expected);
});
