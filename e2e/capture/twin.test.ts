import fc from "fast-check";
import { expect, test } from "vitest";
import { bareProject, LAYOUTS } from "./project.ts";

// Plays the same random git operations in a repository with whytrail and in a twin without it.
// WHYTRAIL_TWIN_SEED and WHYTRAIL_TWIN_RUNS give a longer or another run.

const FILES = ["a.txt", "b.txt", "dir/c.txt"];
const BRANCHES = ["main", "one", "two"];
const OUTSIDE = ["--", ".", ":!.context"];

const file = fc.constantFrom(...FILES);
const branch = fc.constantFrom(...BRANCHES);
const step = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const often = (weight, arbitrary) => ({ weight, arbitrary });

const operation = fc.oneof(
  often(5, step("commitNew")),
  often(3, step("commitEdit", file)),
  often(2, step("amend", fc.boolean())),
  often(2, step("redo", fc.constantFrom("--soft", "--mixed"), fc.integer({ min: 1, max: 3 }))),
  often(1, step("uncommit")),
  often(3, step("switch", branch)),
  often(2, step("rebase", branch)),
  often(3, step("interactive", fc.constantFrom("squash", "fixup", "reword", "swap", "edit", "exec"))),
  often(2, step("merge", branch, fc.constantFrom("--no-ff", "--ff", "--squash"))),
  often(1, step("pick", branch)),
  often(1, step("revert", fc.integer({ min: 0, max: 1 }))),
  often(1, step("dirty", file)),
  often(1, step("stash", fc.boolean())),
  often(1, step("commitBy", fc.constantFrom("editor", "--no-verify", "nothing"))),
  often(1, step("worktree")),
  often(1, step("comesToNothing", fc.constantFrom("cherry-pick", "revert"))),
);

/** One side of the pair. Every git call is logged with its exit code, which is part of what must match. */
class Player {
  calls = [];

  constructor(repo) {
    this.repo = repo;
  }

  git(args, env = {}) {
    const date = `@${1_700_000_000 + this.turn} +0000`;
    const { status, stdout } = this.repo.gitWith(
      { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, ...env },
      ...args,
    );
    // A pick or a revert that a hook stops exits with 128, and one that git stops with 1.
    const isReplay = ["cherry-pick", "revert"].includes(args[0]);
    this.calls.push(`${args.join(" ")} → ${isReplay ? Math.min(status, 1) : status}`);
    const printed = [...stdout.matchAll(/^\[.* ([0-9a-f]{7,})\] /gm)].at(-1)?.[1];
    if (printed && args[0] !== "rebase")
      expect(this.repo.git("rev-parse", "HEAD").slice(0, printed.length), args.join(" ")).toBe(printed);
    return status === 0;
  }

  /** How many commits above the start follow one another without a merge. */
  depth() {
    const parents = this.repo
      .git("log", "--first-parent", "--format=%p", "start..")
      .split("\n")
      .filter(Boolean);
    const merge = parents.findIndex((line) => line.includes(" "));
    return merge < 0 ? parents.length : merge;
  }

  conflicts() {
    const paths = this.repo.git("diff", "--name-only", "--diff-filter=U").split("\n").filter(Boolean);
    this.calls.push(`conflicts: ${paths}`);
    return paths;
  }

  /** Settles each conflict with new content, and goes on; gives up on any other stop. */
  settle(command) {
    for (let round = 0; round < 20; round++) {
      const paths = this.conflicts();
      if (paths.length === 0) break;
      this.repo.write(Object.fromEntries(paths.map((path) => [path, `settled ${this.turn}.${round}\n`])));
      this.git(["add", ...paths]);
      if (this.git([command, "--continue"])) return;
    }
    this.git([command, "--abort"]);
  }

  commitFile(path) {
    this.repo.write({ [path]: `turn ${this.turn}\n` });
    this.git(["add", path]);
    this.git(["commit", "-m", `feat: turn ${this.turn}`, path]);
  }

  commitNew() {
    this.commitFile(`new-${this.turn}.txt`);
  }

  commitEdit(path) {
    this.commitFile(path);
  }

  amend(rewords) {
    if (this.depth() === 0) return;
    this.repo.write({ [`amend-${this.turn}.txt`]: "x\n" });
    this.git(["add", `amend-${this.turn}.txt`]);
    this.git(["commit", "--amend", ...(rewords ? ["-m", `feat: amended ${this.turn}`] : ["--no-edit"])]);
  }

  redo(mode, count) {
    if (this.depth() < count) return;
    this.git(["reset", mode, `HEAD~${count}`]);
    this.repo.write({ [`redo-${this.turn}.txt`]: "x\n" });
    this.git(["add", "-A", ...OUTSIDE]);
    this.git(["commit", "-m", `feat: redone ${this.turn}`]);
  }

  uncommit() {
    if (this.depth() === 0) return;
    this.git(["reset", "HEAD^"]);
    this.commitNew();
  }

  switch(name) {
    this.git(["switch", name]);
  }

  rebase(onto) {
    if (this.clean() && !this.git(["rebase", onto])) this.settle("rebase");
  }

  interactive(verb) {
    if (this.depth() < 2 || !this.clean()) return;
    const todo = {
      swap: ["pick HEAD", "pick HEAD^"],
      reword: ["reword HEAD^", "pick HEAD"],
      edit: ["edit HEAD^", "pick HEAD"],
      exec: ["pick HEAD^", `exec git commit --allow-empty -m 'chore: exec ${this.turn}'`, "pick HEAD"],
    }[verb] ?? ["pick HEAD^", `${verb} HEAD`];
    const env = {
      GIT_SEQUENCE_EDITOR: this.repo.todoEditor(todo),
      ...(verb === "reword" && { message: `feat: reworded ${this.turn}\n` }),
    };
    if (!this.git(["rebase", "-i", "HEAD~2"], env)) return this.settle("rebase");
    if (verb !== "edit") return;
    this.amend(true);
    if (!this.git(["rebase", "--continue"])) this.settle("rebase");
  }

  merge(other, how) {
    if (!this.clean()) return;
    const isDone = this.git(["merge", "--no-edit", how, other]);
    if (how !== "--squash") return isDone || this.settle("merge");
    for (const path of this.conflicts()) this.repo.write({ [path]: `settled ${this.turn}\n` });
    this.git(["add", "-A", ...OUTSIDE]);
    this.git(["commit", "--allow-empty", "-m", `feat: squashed ${this.turn}`]);
  }

  pick(from) {
    if (this.clean() && this.isAfterStart(from) && !this.git(["cherry-pick", from]))
      this.settle("cherry-pick");
  }

  revert(back) {
    if (this.depth() <= back || !this.clean()) return;
    const message = `revert: turn ${this.turn}\n`;
    if (!this.git(["revert", "--edit", `HEAD~${back}`], { message })) this.git(["revert", "--abort"]);
  }

  /** The start is the commit that brought `.context/`, which the twin lacks. */
  isAfterStart(rev) {
    return this.repo.git("rev-parse", rev) !== this.repo.git("rev-parse", "start");
  }

  /** Picks a change that is here already, or reverts one that was undone by hand. */
  comesToNothing(command) {
    this.clean();
    const path = `nothing-${this.turn}.txt`;
    this.commitFile(path);
    this.git(["tag", `first-${this.turn}`]);
    this.git(command === "revert" ? ["rm", path] : ["reset", "HEAD^"]);
    if (command !== "revert") this.git(["add", path]);
    this.git(["commit", "-m", `feat: again ${this.turn}`]);
    if (!this.git([command, "--no-edit", `first-${this.turn}`])) this.git([command, "--abort"]);
  }

  commitBy(way) {
    if (way === "nothing") return this.clean() && this.git(["commit", "-am", "nothing"]);
    this.repo.write({ [`by-${this.turn}.txt`]: "x\n" });
    this.git(["add", `by-${this.turn}.txt`]);
    const message = `feat: by ${way} ${this.turn}\n`;
    this.git(["commit", ...(way === "editor" ? [] : [way, "-m", message])], { message });
  }

  /** Commits and undoes in a worktree of its own, which is then merged and removed. */
  worktree() {
    const [home, name] = [this.repo, `tree-${this.turn}`];
    this.clean();
    this.git(["worktree", "add", `../${name}`]);
    this.repo = home.at(name);
    this.commitNew();
    this.commitEdit(FILES[0]);
    this.git(["reset", "HEAD^"]);
    this.git(["restore", FILES[0]]);
    this.repo = home;
    this.git(["merge", name]);
    this.git(["worktree", "remove", `../${name}`]);
  }

  dirty(path) {
    this.repo.write({ [path]: `dirty ${this.turn}\n`, [`untracked-${this.turn}.txt`]: "u\n" });
  }

  stash(withHotfix) {
    this.dirty(FILES[1]);
    this.git(["stash"]);
    if (withHotfix) this.commitNew();
    this.git(["stash", "pop"]);
  }

  clean() {
    if (this.repo.git("status", "--porcelain", ...OUTSIDE)) {
      this.git(["add", "-A", ...OUTSIDE]);
      this.git(["commit", "-m", `chore: tidy ${this.turn}`]);
    }
    return true;
  }

  state() {
    const { repo } = this;
    const log = repo.git(
      "log",
      "--topo-order",
      "--format=%x00%an %ad %P%n%B",
      "--raw",
      "--no-abbrev",
      "--no-renames",
    );
    return {
      calls: this.calls,
      branch: repo.git("branch", "--show-current"),
      log: log
        .replace(
          /^(\0.*\+0000)(.*)$/gm,
          (_, start, parents) => `${start} ${parents.trim().split(" ").length}`,
        )
        .split("\n")
        .filter((line) => line && !/^Context-(Id|Refs): |\t\.context\//.test(line)),
      index: repo.git("ls-files", "--stage", ...OUTSIDE),
      workTree: repo.git("diff", ...OUTSIDE) + repo.git("status", "--porcelain", "-uall", ...OUTSIDE),
    };
  }
}

function startPair(layout) {
  return [true, false].map((hasWhytrail) => {
    const repo = bareProject();
    repo.write(Object.fromEntries(FILES.map((path) => [path, "start\n"])));
    if (hasWhytrail) {
      repo.write({ ".context/config.json": JSON.stringify({ history: { layout } }) });
      repo.init();
    }
    const player = Object.assign(new Player(repo), { turn: 0 });
    player.git(["add", "-A"]);
    player.git(["commit", "-m", "start"]);
    for (const args of [
      ["tag", "start"],
      ["branch", "one"],
      ["branch", "two"],
    ])
      player.git(args);
    return player;
  });
}

/** Wherever a note may rightly be: in a branch's history, waiting for a commit, pending, or left over. */
function everyStoredText(repo) {
  const committed = BRANCHES.flatMap((name) => repo.lines(name));
  const local = repo.run("grep", [
    "-rh",
    "",
    ".context/current",
    ".git/whytrail/notes",
    ".git/whytrail/pending",
    ".git/whytrail/leftovers",
  ]);
  return committed.join("\n") + local.stdout;
}

test.each(LAYOUTS)(
  "random git operations end as they do without whytrail, in the %s layout",
  { timeout: 3_600_000 },
  (layout) => {
    const seed = Number(process.env.WHYTRAIL_TWIN_SEED ?? 1) + LAYOUTS.indexOf(layout) * 1000;
    const numRuns = Number(process.env.WHYTRAIL_TWIN_RUNS ?? 3);
    const property = fc.property(fc.array(operation, { minLength: 25, maxLength: 25 }), (operations) => {
      const [ours, twin] = startPair(layout);
      for (const [turn, [name, ...args]] of operations.entries()) {
        ours.repo.note(`**Decision**: note ${turn} of the run`);
        for (const player of [ours, twin])
          Object.assign(player, { turn: turn + 1, calls: [] })[name](...args);
        expect(ours.state(), `turn ${turn}: ${name} ${args}`).toEqual(twin.state());
        expect(ours.repo.git("status", "--porcelain", ".context"), `turn ${turn}: ${name} ${args}`).toBe("");
      }
      const stored = everyStoredText(ours.repo);
      expect(
        operations.map((_, turn) => `note ${turn} of the run`).filter((note) => !stored.includes(note)),
      ).toEqual([]);
      expect(ours.repo.run("git", ["fsck", "--strict", "--no-dangling"])).toMatchObject({
        status: 0,
        stdout: "",
      });
      expect(ours.repo.has(".git/whytrail/hook.log")).toBe(false);
    });
    fc.assert(property, { seed, numRuns, endOnFailure: true, includeErrorInReport: true });
  },
);
