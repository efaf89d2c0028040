import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { contextEntrySchema } from "@whytrail/history";
import { createRepo, TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, expect } from "vitest";

export const LAYOUTS = ["single", "split"] as const;

/** Built at run time, so that no scanner takes this file for a leak. */
export const SECRET = ["ghp", "R8mZq2LwX5vTn7KcYb3HdJ9sFa6UeP1oGi4N"].join("_");

/** A repository with whytrail, seen as a user sees it: through git and the built CLI. */
export class Project extends TestRepo {
  /** Writes a note by hand, as an agent may, which also spares the tests a Node start. */
  note(text, branch = this.git("branch", "--show-current") || "HEAD") {
    const path = `.context/current/branches/${branch}/session.log`;
    const before = this.has(path) ? this.read(path) : "";
    this.write({ [path]: `${before}## ${new Date().toISOString()}\n${text}\n\n` });
  }

  /** Commits one new file, with a note that names it, and returns the entry's id. */
  work(name, message = `feat: add ${name}`) {
    this.note(`**Decision**: decided ${name}`);
    this.commit(message, { [`${name}.txt`]: `${name}\n` });
    return this.id();
  }

  message(rev = "HEAD") {
    return this.git("log", "-1", "--format=%B", rev);
  }

  /** The one id that git's own parser finds in a message. */
  id(rev = "HEAD") {
    const format = "--format=%(trailers:key=Context-Id,valueonly)%x00%B";
    const [trailers, message] = this.git("log", "-1", format, rev).split("\0");
    const ids = trailers.split("\n");
    expect(message.match(/Context-Id/g), message).toHaveLength(1);
    expect(ids[0]).not.toBe("");
    return ids[0];
  }

  lines(rev = "HEAD") {
    const { stdout } = this.run("git", ["grep", "-h", "^{", rev, "--", ".context/history/*.jsonl"]);
    return stdout.split("\n").filter(Boolean);
  }

  entries(rev = "HEAD") {
    return this.lines(rev).map((line) => JSON.parse(line));
  }

  ids(rev = "HEAD") {
    return this.entries(rev).map((entry) => entry.context_id);
  }

  /** The entries that a commit adds to its parent's. */
  added(rev = "HEAD") {
    const before = new Set(this.lines(`${rev}^`));
    return this.lines(rev).flatMap((line) => (before.has(line) ? [] : [JSON.parse(line)]));
  }

  /** The entry that a commit's trailer names, which the commit itself must hold once, in the published shape. */
  entry(rev = "HEAD") {
    const id = this.id(rev);
    const found = this.entries(rev).filter((entry) => entry.context_id === id);
    expect(found).toHaveLength(1);
    expect(contextEntrySchema.parse(found[0])).toEqual(found[0]);
    return found[0];
  }

  titles(rev = "HEAD") {
    return this.entry(rev).decisions.map((decision) => decision.title);
  }

  statePath(...parts) {
    return join(this.git("rev-parse", "--absolute-git-dir"), "whytrail", ...parts);
  }

  stored(folder) {
    const path = this.statePath(folder);
    return (existsSync(path) ? readdirSync(path) : [])
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) =>
        JSON.parse(readFileSync(join(path, name), "utf8")).lines.map((line) => JSON.parse(line)),
      );
  }

  pending() {
    return this.stored("pending");
  }

  notes() {
    return JSON.parse(this.whytrail(["show", "--json"]).stdout).notes.map((note) => note.text);
  }

  status() {
    return this.git("status", "--porcelain", "-uall");
  }

  subjects(range = "HEAD") {
    return this.git("log", "--reverse", "--format=%s", range).split("\n");
  }

  expectClean() {
    // Plumbing first: `status` would refresh the index and hide stale stat data.
    expect(this.git("diff-index", "--name-only", "HEAD", "--", ".context/history")).toBe("");
    expect(this.status()).toBe("");
    expect(this.run("git", ["fsck", "--strict", "--no-dangling"])).toMatchObject({ status: 0, stdout: "" });
    const log = this.statePath("hook.log");
    expect(existsSync(log) ? readFileSync(log, "utf8") : "").toBe("");
  }

  /** Every file that `init` may touch outside `.context/`, with its mode and bytes, and every folder. */
  snapshot(folder = "") {
    const skipped = /^(\.context|\.git\/(objects|logs|refs|index|[A-Z_]+))$/;
    const entries = readdirSync(join(this.dir, folder)).flatMap((name) => {
      const path = folder + name;
      const [full, stats] = [join(this.dir, path), lstatSync(join(this.dir, path))];
      if (skipped.test(path)) return [];
      if (stats.isDirectory()) return [[path, "folder"], ...Object.entries(this.snapshot(`${path}/`))];
      return [
        [path, stats.isSymbolicLink() ? readlinkSync(full) : `${stats.mode} ${readFileSync(full, "latin1")}`],
      ];
    });
    return Object.fromEntries(entries);
  }

  /** An executable outside the work tree. */
  script(name, body) {
    const path = join(this.sandbox.dir, name);
    writeFileSync(path, body.startsWith("#!") ? body : `#!/bin/sh\n${body}\n`);
    chmodSync(path, 0o755);
    return path;
  }

  hook(name, body, folder = ".git/hooks") {
    this.write({ [`${folder}/${name}`]: body.startsWith("#!") ? body : `#!/bin/sh\n${body}\n` });
    chmodSync(join(this.dir, folder, name), 0o755);
  }

  /** From now on the hooks start Node through a script that counts. */
  countNodeStarts() {
    const node = this.script(
      "counting-node",
      `printf . >> '${this.sandbox.dir}/starts'; exec '${process.execPath}' "$@"`,
    );
    this.useNode(node);
    return () => (this.has("../starts") ? this.read("../starts").length : 0);
  }

  useNode(path) {
    const launch = ".git/whytrail/launch.sh";
    this.write({ [launch]: this.read(launch).replace(/^whytrail_node=.*/m, `whytrail_node='${path}'`) });
  }

  /** Runs git with an editor that replaces the message, or with other variables. */
  gitWith({ message, ...env }, ...args) {
    if (message !== undefined) writeFileSync(join(this.sandbox.dir, "message"), message);
    const editor = message === undefined ? {} : { GIT_EDITOR: `cp '${this.sandbox.dir}/message'` };
    return this.run("git", args, { env: { ...editor, ...env } });
  }

  /** A sequence editor that writes this to-do list, in which a commit is named by its revision. */
  todoEditor(todo) {
    const resolve = (_, verb, rev) => `${verb} ${this.git("rev-parse", rev)}`;
    const lines = todo.map((line) => line.replace(/^(pick|reword|edit|squash|fixup|drop) (\S+)$/, resolve));
    writeFileSync(join(this.sandbox.dir, "todo"), `${lines.join("\n")}\n`);
    return `cp '${this.sandbox.dir}/todo'`;
  }

  rebase(base, todo, { args = [], ...env } = {}) {
    return this.gitWith(
      { GIT_SEQUENCE_EDITOR: this.todoEditor(todo), ...env },
      "rebase",
      "-i",
      ...args,
      base,
    );
  }

  init(...args) {
    const outcome = this.whytrail(["init", ...args]);
    expect(outcome, outcome.stderr).toMatchObject({ status: 0 });
    return outcome;
  }

  /** Another work tree in the same sandbox. */
  at(name) {
    return new Project(this.sandbox, join(this.sandbox.dir, name));
  }
}

export function bareProject(initArgs = [], name = undefined) {
  const { sandbox, dir } = tempRepo(initArgs, name);
  return new Project(sandbox, dir);
}

function start(repo, layout, config = {}) {
  repo.write({
    ".context/config.json": JSON.stringify({ history: { layout }, ...config }),
    "base.txt": "base\n",
  });
  repo.init();
  repo.git("add", "-A");
  repo.git("commit", "-m", "chore: start");
  return repo;
}

const templates: Project[] = [];
afterAll(() => {
  for (const template of templates) template.sandbox.remove();
});

/**
 * Gives each test a copy of a project that `prepare` has worked on, with what it returned. That is done once for each
 * layout, which spares a test a Node start for each commit.
 */
export function prepared(prepare = (_repo: Project) => ({})) {
  const made = new Map();
  return (layout) => {
    if (!made.has(layout)) {
      const { sandbox, dir } = createRepo();
      const template = new Project(sandbox, dir);
      templates.push(template);
      made.set(layout, { dir, values: prepare(start(template, layout)) });
    }
    const { dir, values } = made.get(layout);
    const repo = bareProject();
    cpSync(dir, repo.dir, { recursive: true });
    // The index still has the inodes and times of the template's files.
    repo.git("update-index", "--refresh");
    return { repo, ...structuredClone(values) };
  };
}

const started = prepared();

/** After `init` and a first commit that holds `.context/` and `base.txt`. */
export function project(layout = "single", { initArgs = [], name = undefined, config = undefined } = {}) {
  const isPlain = initArgs.length === 0 && !name && !config;
  return isPlain ? started(layout).repo : start(bareProject(initArgs, name), layout, config);
}

export const succeeded = (outcome) => expect(outcome.status, outcome.stdout + outcome.stderr).toBe(0);

/** On a developer's machine a test may be skipped for want of a program. In CI it fails instead. */
export const hasProgram = (name) =>
  Boolean(process.env.CI) || spawnSync("sh", ["-c", `command -v ${name}`]).status === 0;
