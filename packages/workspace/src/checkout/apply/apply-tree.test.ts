import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addNote, listNotes } from "@whytrail/capture";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { CommitRefused } from "../errors.ts";
import { edit, everything, runIn } from "../fixtures/test-run.ts";
import { workspacePaths } from "../locations.ts";
import { closeWorkspace, openWorkspace } from "../workspace.ts";
import { branchName } from "./branch.ts";
import { updateWorkspaceLedger } from "./ledger.ts";
import { secretToCommit } from "./secrets.ts";

const FIX = { "a.txt": "fixed\n", "t/[a].test": "test\n" };
const ASKED = {
  paths: Object.keys(FIX),
  message: "fix: add the last item",
  notes: [{ bug: "The sum was short", cause: "an off-by-one loop", fix: "loop to the end" }],
};

function project({ isSealed = false } = {}) {
  const repo = tempRepo();
  repo.commit("init", { "a.txt": "one\n", "b.txt": "b\n", "c.txt": "c\n", ".context/config.json": "{}" });
  if (isSealed) expect(repo.whytrail(["init"]).status).toBe(0);
  repo.write({ "b.txt": "staged\n", "mine.txt": "mine\n" });
  repo.git("add", "b.txt");
  rmSync(join(repo.dir, "c.txt"));
  return repo;
}

function hook(repo, name, script) {
  repo.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(repo.dir, ".git/hooks", name), 0o755);
}

async function fixed(repo, worktree, steps = {}) {
  const { run, said } = await runIn(repo.dir, repo.sandbox.env, steps);
  const workspace = await openWorkspace(run, { worktree });
  return { run, said, workspace, tree: await edit(workspace, FIX) };
}

const filesOf = (repo, commit) =>
  repo
    .git("show", "--format=", "--name-only", commit)
    .split("\n")
    .filter((path) => !path.startsWith(".context/"));

test.each([false, true])("only the fix is committed and sealed, once (worktree: %s)", async (worktree) => {
  const repo = project({ isSealed: true });
  const { run, said, workspace, tree } = await fixed(repo, worktree);
  await addNote(run.repo, { decision: "Keep my own idea for later" });
  const changed = () => repo.git("status", "--porcelain", "--", ":!.context/history");
  const [status, main] = [changed(), repo.git("rev-parse", "main")];
  const branch = await workspace.createBranch("fix/short sum");
  const commit = await workspace.commit({ tree, ...ASKED });
  expect(await workspace.commit({ tree, ...ASKED })).toBe(commit);
  expect(await closeWorkspace(run)).toEqual({});

  expect(repo.git("rev-parse", branch, `${branch}^`, "main")).toBe([commit, main, main].join("\n"));
  expect(filesOf(repo, commit)).toEqual(ASKED.paths);
  const entry = repo.git("show", commit, "--", ".context");
  expect(entry).toContain("an off-by-one loop");
  expect(entry).not.toContain("my own idea");
  expect((await listNotes(run.repo)).map(({ text }) => text)).toEqual([
    expect.stringContaining("my own idea"),
  ]);
  expect(changed()).toBe(status);
  expect(repo.git("branch", "--show-current")).toBe(worktree ? "main" : "fix/short-sum");
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
  expect(said).toEqual([]);
});

test("a hook's refusal is shown and leaves no note or index entry; a commit that a kill hid is found", async () => {
  const repo = project();
  hook(repo, "pre-commit", "echo lint says no; exit 1");
  const steps = {};
  const { run, workspace, tree } = await fixed(repo, false, steps);
  const [index, parent] = [repo.git("ls-files", "--stage"), repo.git("rev-parse", "HEAD")];
  const error = await workspace.commit({ tree, ...ASKED }).catch((caught) => caught);
  expect([error instanceof CommitRefused, error.message]).toEqual([
    true,
    expect.stringContaining("lint says no"),
  ]);
  expect([repo.git("ls-files", "--stage"), await listNotes(run.repo)]).toEqual([index, []]);

  const { ledger } = workspacePaths(run);
  hook(repo, "pre-commit", `cp '${ledger}' '${ledger}.then'`);
  const commit = await workspace.commit({ tree, ...ASKED });
  updateWorkspaceLedger(ledger, JSON.parse(readFileSync(`${ledger}.then`, "utf8")));
  const again = await openWorkspace(run, { worktree: false });
  expect(await again.commit({ tree, ...ASKED })).toBe(commit);
  expect(repo.git("rev-parse", "HEAD^")).toBe(parent);
});

test("a key of the environment is not committed, unless the repository has it already", async () => {
  const repo = project();
  const [DEPLOY_TOKEN, DB_PASSWORD] = ["plain-words-no-rule-knows", "only-for-the-tests"];
  repo.commit("ci", { "ci.yml": DB_PASSWORD });
  const head = repo.git("rev-parse", "HEAD");
  const { run } = await runIn(repo.dir, { ...repo.sandbox.env, DEPLOY_TOKEN, DB_PASSWORD });
  const workspace = await openWorkspace(run, { worktree: false });
  const commit = async (text) =>
    workspace.commit({ ...ASKED, tree: await edit(workspace, { ...FIX, "a.txt": text }) });
  const error = await commit(`${DB_PASSWORD} ${DEPLOY_TOKEN}`).catch((caught) => caught);
  expect(error).toBeInstanceOf(CommitRefused);
  expect(error.message).toContain('"a.txt" holds the value of DEPLOY_TOKEN');
  expect(error.message).not.toContain(DEPLOY_TOKEN);
  expect(repo.git("rev-parse", "HEAD")).toBe(head);
  expect(await commit(DB_PASSWORD)).toBe(repo.git("rev-parse", "HEAD"));
});

test("a credential's shape stops a commit, and a test's password, a manual's key or an old one does not", async () => {
  const repo = project();
  const [old, fresh, allowed] = ["aB3", "cD4", "eF5"].map((part) => `ghp_${part.repeat(12)}`);
  const pem = (body) =>
    ["BEGIN", "END"]
      .map((word) => `-----${word} PRIVATE KEY-----\n`)
      .join(`${"MIIEvQ1x".repeat(8)}\n${body.repeat(8)}\n`);
  repo.commit("test: add fixtures", { "old.txt": `${old}\n${pem("Ab3dE6gH")}` });
  const rules = { home: repo.sandbox, config: { redact: { allow: [allowed] } } };
  const found = (text) => {
    repo.write({ "a.txt": text });
    return secretToCommit(rules, repo.dir, ["gone.txt", "a.txt"]);
  };
  const manual = `AKIA${"IOSFODNN7EXAMPLE"}`;
  const fixture = 'login({ password: "Tr0ub4dor&3xq" }, "postgres://app:s3cretPw9@db/test");';
  expect(await found([fixture, manual, allowed, old, pem("Ab3dE6gH")].join("\n"))).toBeUndefined();
  for (const text of [`\n${fresh}`, `\n${pem("Zy9xW8vU")}`, Buffer.from(`\uFEFF\n${fresh}`, "utf16le")])
    expect(await found(text)).toMatch(/^"a.txt" holds what looks like a credential on line 2 \(.*\)\.$/);
});

test("worktrees run no hook, touch nothing, are rebuilt, and are kept for an uncommitted result", async () => {
  const repo = project();
  hook(repo, "post-checkout", `touch '${repo.dir}/hook-ran'`);
  const before = everything(repo.dir);
  const steps = {};
  const { run, workspace, tree } = await fixed(repo, true, steps);
  const read = (dir, path) => existsSync(join(dir, path)) && readFileSync(join(dir, path), "utf8");
  const held = (dir) => ["a.txt", "b.txt", "c.txt", "mine.txt"].map((path) => read(dir, path));
  expect(await workspace.withTree(tree, async () => held(workspace.root))).toEqual([
    "fixed\n",
    "staged\n",
    false,
    "mine\n",
  ]);
  expect(await workspace.atHead(async (dir) => held(dir))).toEqual(["one\n", "b\n", "c\n", false]);
  await workspace.withTree(tree, async () => rmSync(join(workspace.root, "a.txt")));
  expect(read(workspace.root, "a.txt")).toBe("one\n");
  let setUps = 0;
  for (const _ of [1, 2]) await workspace.setUp(async () => setUps++);
  await closeWorkspace(run);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);

  const again = await openWorkspace(run, { worktree: true });
  await again.setUp(async () => setUps++);
  await again.apply(tree);
  const { kept } = await closeWorkspace(run);
  expect([setUps, held(kept)]).toEqual([2, ["fixed\n", "staged\n", false, "mine\n"]]);
  expect(everything(repo.dir)).toEqual(before);
});

test.each(["unborn", "detached"])("a fix lands on a branch when HEAD is %s", async (state) => {
  const repo = tempRepo();
  if (state === "detached") repo.git("checkout", "-q", repo.commit("init"));
  const { workspace, tree } = await fixed(repo, false);
  await workspace.createBranch("fix");
  expect(await workspace.commit({ tree, ...ASKED })).toBe(repo.git("rev-parse", "refs/heads/fix"));
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  ["fix/a b..c.lock", [], "fix/a-b-c-lock"],
  ["--@{/", [], "whytrail"],
  ["HEAD", [], "HEAD-2"],
  ["fix/a", ["Fix/A", "fix/a-2/b"], "fix/a-3"],
  ["fix/a", ["fix"], "fix-a"],
])("the branch for %s beside %j is %s", (wanted, taken, name) => {
  expect(branchName(wanted, taken)).toBe(name);
});
