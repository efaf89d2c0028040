import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { isAlive, processHandleFor, replaceFile } from "@whytrail/system";
import { tempRepo } from "@whytrail/testing/vitest";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { readWorkspaceLedger } from "./apply/ledger.ts";
import { FilesInTheWay } from "./errors.ts";
import { edit, everything, runIn } from "./fixtures/test-run.ts";
import { workspacePaths } from "./locations.ts";
import { isInnerLink, isInnerPath } from "./paths.ts";
import { closeWorkspace, openWorkspace } from "./workspace.ts";

const fixture = (name) => join(import.meta.dirname, "fixtures", name);

function dirtyRepo() {
  const repo = tempRepo();
  repo.commit("init", {
    "a.txt": "one\n",
    "old/gone.txt": "g\n",
    "run.sh": "true\n",
    ".gitignore": "*.log\n",
  });
  repo.write({ "a.txt": "staged\n" });
  repo.git("add", "a.txt");
  repo.write({ "a.txt": "unstaged\r\n", "mine.txt": "mine\n", ".env": "KEY=1\n", "x.log": "log\n" });
  chmodSync(join(repo.dir, "a.txt"), 0o640);
  return repo;
}

async function opened(repo, steps = {}) {
  const made = await runIn(repo.dir, repo.sandbox.env, steps);
  return { ...made, workspace: await openWorkspace(made.run, { worktree: false }) };
}

test("an attempt is in place for the work alone, byte for byte, whatever git would convert", async () => {
  const repo = dirtyRepo();
  repo.write({ ".gitattributes": "*.txt text eol=crlf filter=upper\n" });
  repo.git("config", "filter.upper.clean", "tr a-z A-Z");
  const before = everything(repo.dir);
  const { run, workspace } = await opened(repo);
  expect(workspace.start).toMatchObject({ branch: "main", left_out: [".env"] });
  expect(workspace.start.dirty).toEqual(expect.arrayContaining(["a.txt", "mine.txt"]));
  expect(readFileSync(join(workspace.scratch, "a.txt"), "utf8")).toBe("unstaged\r\n");
  expect(existsSync(join(workspace.scratch, ".env"))).toBe(false);
  expect(statSync(workspacePaths(run).copies).mode & 0o777).toBe(0o700);

  rmSync(join(workspace.scratch, "old"), { recursive: true });
  rmSync(join(workspace.scratch, ".git"), { recursive: true });
  chmodSync(join(workspace.scratch, "run.sh"), 0o755);
  const tree = await edit(workspace, { "a.txt": "fixed\n", "new/é *.txt": "n\n", "built.log": "no\n" });
  expect(await workspace.changes(workspace.start.tree, tree)).toEqual([
    { path: "a.txt", status: "modified" },
    { path: "new/é *.txt", status: "added" },
    { path: "old/gone.txt", status: "deleted" },
    { path: "run.sh", status: "modified" },
  ]);
  expect(await workspace.diff(workspace.start.tree, tree)).toContain("+fixed");
  const mixed = await workspace.mix(workspace.start.tree, tree, ["old/gone.txt", "new/é *.txt"]);
  const texts = ["a.txt", "old/gone.txt", "new/é *.txt", "../x", "new"].map((path) =>
    workspace.read(mixed, path),
  );
  expect(await Promise.all(texts)).toEqual(["unstaged\r\n", undefined, "n\n", undefined, undefined]);

  let placedAt = 0;
  const failing = workspace.withTree(tree, async () => {
    expect([repo.read("a.txt"), repo.has("old/gone.txt")]).toEqual(["fixed\n", false]);
    expect(statSync(join(repo.dir, "run.sh")).mode & 0o100).toBe(0o100);
    placedAt = statSync(join(repo.dir, "a.txt")).mtimeMs;
    throw new Error("red");
  });
  await expect(failing).rejects.toThrow(/^red$/);
  expect(Math.floor(statSync(join(repo.dir, "a.txt")).mtimeMs / 1000)).toBeGreaterThan(
    Math.floor(placedAt / 1000),
  );

  await workspace.reset(workspace.start.tree);
  expect(await workspace.capture()).toBe(workspace.start.tree);
  await workspace.createBranch("fix/never-applied");
  await closeWorkspace(run);
  expect(everything(repo.dir)).toEqual(before);
  expect(existsSync(workspacePaths(run).copies)).toBe(false);
});

test("an edit made meanwhile stays, and the original is kept", async () => {
  const repo = dirtyRepo();
  const { workspace } = await opened(repo);
  const tree = await edit(workspace, { "a.txt": "fixed\n", "run.sh": "false\n" });
  const error = await workspace
    .withTree(tree, async () => repo.write({ "a.txt": "typed\n" }))
    .catch((e) => e);
  expect(error.paths).toEqual(["a.txt"]);
  expect([repo.read("a.txt"), repo.read("run.sh")]).toEqual(["typed\n", "true\n"]);
  expect(readFileSync(join(/is in (.*)\.$/.exec(error.message)[1], "a.txt"), "utf8")).toBe("unstaged\r\n");
  await expect(workspace.apply(tree)).rejects.toThrow(/"a.txt".*changed since the run began/);
  repo.git("switch", "-qc", "other");
  await expect(workspace.apply(tree)).rejects.toThrow("has left main");
  expect(repo.read("run.sh")).toBe("true\n");
});

test("nothing is written over an ignored file, through a link or into another repository", async () => {
  const repo = dirtyRepo();
  const outside = join(repo.sandbox.dir, "outside");
  mkdirSync(outside);
  symlinkSync(outside, join(repo.dir, "out"));
  repo.git("init", "-q", "inner");
  const before = everything(repo.dir);
  const { workspace, said } = await opened(repo);
  for (const files of [{ ".gitignore": "", "x.log": "over\n" }, { "out/f": "f\n" }, { "inner/f": "f\n" }]) {
    await expect(workspace.apply(await edit(workspace, files))).rejects.toThrow(FilesInTheWay);
    await workspace.reset(workspace.start.tree);
  }
  symlinkSync(".git/config", join(workspace.scratch, "link"));
  expect(await edit(workspace, { ".env": "KEY=2\n" })).toBe(workspace.start.tree);
  expect(said.join()).toContain(".env, link");
  expect([everything(repo.dir), everything(outside)]).toEqual([before, {}]);
});

test("paths and links that could leave the checkout or reach .git", () => {
  expect(
    ["../a", "/a", "a/.GIT/b", "git~1/a", ".git./a", "a\\..\\b", ".g\u200cit/a"].filter(isInnerPath),
  ).toEqual([]);
  expect([".github/a", ".gitignore", "a..b"].every(isInnerPath)).toBe(true);
  const targets = ["/etc", "../..", "x/..", "../.git/hooks", "C:\\a", "../c", "./c"];
  expect(targets.filter((target) => isInnerLink("a/b", target))).toEqual(["../c", "./c"]);
});

test("after SIGKILL the files are back and the command is ended, with no resume", async () => {
  const repo = dirtyRepo();
  const before = everything(repo.dir);
  const outfile = join(repo.sandbox.dir, "victim.cjs");
  // As in the release's bundles, since CommonJS has no `import.meta`.
  const define = { "import.meta.dirname": "__dirname" };
  await build({
    entryPoints: [fixture("run-to-kill.ts")],
    outfile,
    define,
    bundle: true,
    minify: true,
    platform: "node",
  });
  const victim = spawn(process.execPath, [outfile], { cwd: repo.dir, env: repo.sandbox.env });
  const command = processHandleFor(Number(String(await once(victim.stdout, "data"))));
  expect([repo.read("a.txt"), isAlive(command)]).toEqual(["attempt\n", true]);
  victim.kill("SIGKILL");
  const { journal } = workspacePaths((await runIn(repo.dir, repo.sandbox.env)).run);
  await expect.poll(() => existsSync(journal) || isAlive(command), { timeout: 20_000 }).toBe(false);
  expect(everything(repo.dir)).toEqual(before);
});

test("a version 1 journal that no guardian saw to is undone on close, and a version 1 ledger opens", async () => {
  const repo = tempRepo();
  repo.write({ "a.txt": "attempt\n", "new/.whytrail-1.tmp": "ha" });
  const { run } = await runIn(repo.dir, repo.sandbox.env);
  const text = readFileSync(fixture("journal-v1.jsonl"), "utf8").replace('"ROOT"', JSON.stringify(repo.dir));
  const files = { "journal.json": text, "0.before": "mine\n", "0.after": "attempt\n", "1.after": "half\n" };
  for (const [name, content] of Object.entries(files))
    replaceFile(join(workspacePaths(run).journal, name), content);
  await closeWorkspace(run);
  expect([repo.read("a.txt"), repo.has("new")]).toEqual(["mine\n", false]);
  expect(readWorkspaceLedger(fixture("ledger-v1.jsonl"))).toMatchObject({
    branch: "fix/sum",
    uncommitted: ["a.txt"],
  });
});

test("trees outlive `git gc`, and edits that git status hides count as dirty", async () => {
  const repo = dirtyRepo();
  repo.git("add", "a.txt");
  repo.git("update-index", "--assume-unchanged", "run.sh");
  repo.write({ "run.sh": "local\n" });
  const steps = {};
  const { run, workspace } = await opened(repo, steps);
  expect(workspace.start.dirty).toContain("run.sh");
  const tree = await edit(workspace, { "b.txt": "b\n" });
  await closeWorkspace(run);
  repo.git("reset", "-q");
  repo.git("gc", "-q", "--prune=now");
  const again = (await opened(repo, steps)).workspace;
  expect([await again.read(tree, "a.txt"), await again.read(tree, "b.txt")]).toEqual(["unstaged\r\n", "b\n"]);
});

test("a merge under way is refused", async () => {
  const repo = tempRepo();
  repo.write({ ".git/MERGE_HEAD": "" });
  await expect(opened(repo)).rejects.toThrow("`git merge` is under way");
});

test("a copy is taken for untouched only if every name, mode and byte is as it was", async () => {
  const { workspace } = await opened(dirtyRepo());
  const { scratch, start } = workspace;
  const fresh = everything(scratch);
  expect(await workspace.capture()).toBe(start.tree);
  const sameSize = await edit(workspace, { "a.txt": "UNSTAGED\r\n" });
  expect(await workspace.changes(start.tree, sameSize)).toEqual([{ path: "a.txt", status: "modified" }]);
  for (const files of [{}, { "built.log": "ignored" }, { ".git/HEAD": "ref: refs/heads/another\n" }]) {
    await edit(workspace, files);
    await workspace.reset(start.tree);
    expect(everything(scratch)).toEqual(fresh);
  }
});

test("outside git, files are applied and nothing is committed", async () => {
  const repo = tempRepo();
  rmSync(join(repo.dir, ".git"), { recursive: true });
  repo.write({ "a.txt": "one\n", "node_modules/x.js": "" });
  const { workspace } = await opened(repo);
  expect(existsSync(join(workspace.scratch, "node_modules"))).toBe(false);
  writeFileSync(join(workspace.scratch, "a.txt"), "two\n");
  const tree = await workspace.capture();
  expect(await workspace.diff(workspace.start.tree, tree)).toContain("+two");
  await workspace.apply(tree);
  expect([repo.read("a.txt"), repo.has(".git")]).toEqual(["two\n", false]);
  await expect(workspace.commit({ tree, paths: ["a.txt"], message: "m", notes: [] })).rejects.toThrow(
    "not in a git",
  );
});
