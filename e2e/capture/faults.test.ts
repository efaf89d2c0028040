import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { addNote } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { describe, expect, test } from "vitest";
import { LAYOUTS, project, succeeded } from "./project.ts";

// Loaded into the hook's Node. Each write to the disk and each start of git is a step, and the chosen one goes wrong.
const SABOTEUR = `
const fs = require("node:fs"), cp = require("node:child_process");
const [mode, chosen] = process.env.FAULT.split(":");
const record = fs.appendFileSync, write = fs.writeFileSync;
let step = 0, depth = 0;
for (const [owner, name] of [[fs, "writeFileSync"], [fs, "appendFileSync"], [fs, "renameSync"], [fs, "unlinkSync"], [fs, "ftruncateSync"], [cp, "spawnSync"]]) {
  const real = owner[name];
  owner[name] = (...args) => {
    const reads = name === "spawnSync" && !args[1].some((arg) => /^(unpack-objects|update-)/.test(arg));
    const counts = depth === 0 && !reads && (mode !== "full" || /write|append|spawn/.test(name));
    if (counts && ++step >= Number(chosen)) {
      write(process.env.FAULT_HIT, "");
      if (mode === "kill") process.kill(process.pid, "SIGKILL");
      if (name === "spawnSync") return real("sh", ["-c", "echo 'fatal: No space left on device' >&2; exit 128"]);
      if (name === "writeFileSync" && typeof args[0] === "string") write(args[0], String(args[1]).slice(0, 9));
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    }
    depth++;
    try { return real(...args); } finally { depth--; }
  };
}`;

function sabotaged(layout) {
  const repo = project(layout);
  repo.write({ "../saboteur.cjs": SABOTEUR });
  const preload = `-r '${repo.sandbox.dir}/saboteur.cjs'`;
  repo.useNode(
    repo.script(
      "node",
      `[ -z "$FAULT" ] || exec '${process.execPath}' ${preload} "$@"\nexec '${process.execPath}' "$@"`,
    ),
  );
  return repo;
}

const timesStored = (repo, title) =>
  repo.entries().filter((entry) => entry.decisions.some((decision) => decision.title === title));

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test.each([
    ["killed", "kill"],
    ["out of disk space", "full"],
  ])(
    "a hook %s at any step leaves the commit whole, and the next commit recovers",
    { timeout: 360_000 },
    (_, mode) => {
      const repo = sabotaged(layout);
      let step = 0;
      do {
        step++;
        repo.run("rm", ["-f", "../hit"]);
        repo.note(`**Decision**: at step ${step}`);
        repo.write({ [`${step}.txt`]: "x\n" });
        repo.git("add", `${step}.txt`);
        succeeded(
          repo.gitWith(
            { FAULT: `${mode}:${step}`, FAULT_HIT: `${repo.sandbox.dir}/hit` },
            "commit",
            "-m",
            `step ${step}`,
          ),
        );
        expect(repo.git("show", `HEAD:${step}.txt`)).toBe("x");

        repo.commit(`after ${step}`, { [`after-${step}.txt`]: "x\n" });
        expect(
          timesStored(repo, `at step ${step}`).map((entry) => entry.summary),
          `step ${step}`,
        ).toEqual([`step ${step}`]);
        expect([repo.titles(), repo.pending(), repo.status()], `step ${step}`).toEqual([[], [], ""]);
      } while (repo.has("../hit"));
      expect(step).toBeGreaterThan(7);
      expect(repo.entries()).toHaveLength(1 + 2 * step);
      succeeded(repo.run("git", ["fsck", "--strict"]));
    },
  );

  test("a locked index leaves the entry in the commit, and the next commit mends the checkout", () => {
    const repo = project(layout);
    const hook = repo.read(".git/hooks/post-commit");
    repo.write({ ".git/hooks/post-commit": hook.replace("\n", "\n: > .git/index.lock\n") });
    repo.note("**Decision**: while locked");
    expect(repo.run("git", ["commit", "--allow-empty", "-m", "locked"]).stderr).toContain(
      "the index is locked",
    );
    repo.run("rm", [".git/index.lock"]);
    repo.write({ ".git/hooks/post-commit": hook, "base.txt": "next\n" });
    expect(repo.titles()).toEqual(["while locked"]);
    repo.git("commit", "-m", "next", "base.txt");
    expect([repo.entries().length, repo.titles(), repo.status()]).toEqual([3, [], ""]);
  });

  test("a HEAD that moves before post-commit stays where it was moved", () => {
    const repo = project(layout);
    const move = 'git update-ref -m racer HEAD "$(git commit-tree -p HEAD -m racer "HEAD^{tree}")"';
    repo.write({
      ".git/hooks/post-commit": repo.read(".git/hooks/post-commit").replace("\n", `\n${move}\n`),
    });
    repo.git("commit", "--allow-empty", "-m", "overtaken");
    expect([repo.subjects().slice(1), repo.status()]).toEqual([["overtaken", "racer"], ""]);
    expect([repo.entry("HEAD^").summary, repo.pending()]).toEqual(["overtaken", []]);
  });

  test.each(["prepare-commit-msg", "post-commit"])(
    "git that is killed in %s costs no note, and doubles none",
    (name) => {
      const repo = project(layout);
      const hook = repo.read(`.git/hooks/${name}`);
      repo.write({ [`.git/hooks/${name}`]: hook.replace("\n", "\nkill -9 $PPID; exit\n"), "a.txt": "a\n" });
      repo.git("add", "a.txt");
      succeeded(repo.whytrail(["log", "--decision", "about a"]));
      repo.run("git", ["commit", "-m", "feat: a"]);
      repo.write({ [`.git/hooks/${name}`]: hook, "base.txt": "next\n" });
      repo.git("commit", "-m", "feat: next", "base.txt");
      if (name !== "post-commit") repo.git("commit", "-m", "feat: a");
      expect(timesStored(repo, "about a").map((entry) => entry.summary)).toEqual(["feat: a"]);
      expect([repo.entries().length, repo.notes(), repo.status()]).toEqual([3, [], ""]);
    },
  );

  test("four worktrees commit at once", async () => {
    const repo = project(layout);
    const trees = ["w1", "w2", "w3", "w4"].map((name) => {
      repo.git("worktree", "add", `../${name}`);
      return repo.at(name);
    });
    await Promise.all(
      trees.map(async (tree, at) => {
        for (const round of [1, 2, 3]) {
          tree.note(`**Decision**: ${at}.${round}`, `w${at + 1}`);
          await promisify(execFile)("git", ["commit", "--allow-empty", "-m", "x"], {
            cwd: tree.dir,
            env: tree.sandbox.env,
          });
        }
      }),
    );
    for (const [at, tree] of trees.entries()) {
      expect(["HEAD~2", "HEAD~1", "HEAD"].flatMap((rev) => tree.titles(rev))).toEqual(
        [1, 2, 3].map((round) => `${at}.${round}`),
      );
      tree.expectClean();
    }
  });
});

test("with a broken config the commit is recorded, and notes wait, since redact.deny is unknown", () => {
  const repo = project();
  repo.note("about a denied word");
  repo.write({ ".context/config.json": "{ broken" });
  const { status, stderr } = repo.run("git", ["commit", "--allow-empty", "-m", "still works"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining(".context/config.json")]);
  expect(repo.entry()).toMatchObject({ summary: "still works", decisions: [] });
  repo.git("checkout", ".context/config.json");
  expect(repo.notes()).toEqual(["about a denied word"]);
});

test("a log of UTF-8 Chinese with one stray byte stays as it is, and each command says why", () => {
  const repo = project();
  const log = ".context/current/branches/main/session.log";
  const bytes = Buffer.concat([Buffer.from("使用缓存"), Buffer.from([0xff]), Buffer.from("，因为更快\n")]);
  repo.write({ [log]: bytes });
  const says = expect.stringContaining(`${log} is not UTF-8 text. Save it as UTF-8.`);
  const commit = () => repo.run("git", ["commit", "--allow-empty", "-m", "still works"]);
  expect(commit()).toMatchObject({ status: 0, stderr: says });
  expect(repo.entry()).toMatchObject({ summary: "still works", decisions: [] });
  expect(repo.whytrail(["show"])).toMatchObject({ status: 1, stdout: "", stderr: says });
  expect(repo.whytrail(["log", "another"])).toMatchObject({ status: 1, stderr: says });
  expect(repo.whytrail(["doctor"]).stdout).toEqual(says);
  expect(readFileSync(`${repo.dir}/${log}`)).toEqual(bytes);
  repo.write({ [log]: "使用缓存，因为更快\n" });
  succeeded(commit());
  expect(JSON.stringify(repo.entry().decisions)).toContain("使用缓存，因为更快");
  repo.expectClean();
});

test("a Node that crashes, or local state that is damaged, fails no commit", () => {
  const repo = project();
  repo.write({ ".git/whytrail/pending/bad.json": "{", ".git/whytrail/leftovers/bad.json": "[]" });
  repo.work("a");
  expect(repo.whytrail(["doctor"]).stdout).toContain("bad.json cannot be read");
  repo.useNode(repo.script("crash", "exit 134"));
  repo.note("**Decision**: before the crash");
  succeeded(repo.gitWith({ message: "from the editor\n" }, "commit", "--allow-empty"));
  repo.useNode(process.execPath);
  repo.commit("next");
  expect(timesStored(repo, "before the crash").map((entry) => entry.summary)).toEqual(["from the editor"]);
});

test("a damaged code cache costs no entry", () => {
  const repo = project();
  const cache = readFileSync(repo.statePath("hook.cache.pre-commit"));
  repo.write({ ".git/whytrail/hook.cache.pre-commit": cache.fill(0, 4096) });
  const id = repo.work("a");
  repo.commit("next");
  expect(timesStored(repo, "decided a").map((entry) => entry.context_id)).toEqual([id]);
  expect(repo.status()).toBe("");
});

test("a note is not given to a commit that ran no hooks just before it, in the same second", async () => {
  const repo = project("split");
  const second = Math.ceil(Date.now() / 1000);
  repo.write({ "base.txt": "unhooked\n" });
  repo.gitWith({ WHYTRAIL: "0", GIT_COMMITTER_DATE: `@${second} +0000` }, "commit", "-am", "unhooked");
  await setTimeout(Math.max(0, second * 1000 + 20 - Date.now()));
  await addNote(await findRepo(repo.dir), { decision: "planned" });
  repo.commit("feat: as planned", { "base.txt": "planned\n" });
  expect([repo.titles(), repo.added().length]).toEqual([["planned"], 1]);
});

test("after a killed post-commit there is still nothing to commit", () => {
  const repo = project("split");
  const hook = repo.read(".git/hooks/post-commit");
  repo.hook("post-commit", "kill -9 $$");
  repo.commit("feat: a", { "a.txt": "a\n" });
  repo.write({ ".git/hooks/post-commit": hook });
  expect(repo.run("git", ["commit", "-m", "again"]).status).toBe(1);
  expect([repo.entry().summary, repo.status()]).toEqual(["feat: a", ""]);
});
