import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, SECRET, succeeded } from "./project.ts";

// The rules are tested without hooks in packages/capture/src/notes. These run them through the CLI and real commits.

const edit = (repo, path, line) => appendFileSync(join(repo.dir, path), `${line}\n`);
const log = (repo, text, env = {}) => succeeded(repo.whytrail(["log", "--decision", text], { env }));
const shown = (repo) => JSON.parse(repo.whytrail(["show", "--json"]).stdout);

/** All the text in the git directory's notes. */
function stored(repo) {
  const files = readdirSync(repo.statePath(), { recursive: true, withFileTypes: true });
  const own = files.filter((file) => file.isFile() && /(notes|watch)$/.test(file.parentPath));
  return own.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join("");
}

test("a note outlasts a stash, a hotfix of its file, a clean and a switch, and joins its own commit", () => {
  const repo = project("split");
  edit(repo, "base.txt", "cache the prices");
  log(repo, "Cache prices");
  repo.git("stash");
  repo.commit("fix: typo", { "base.txt": "bass\n" });
  expect(repo.titles()).toEqual([]);
  repo.git("clean", "-fdx");
  repo.git("switch", "-c", "elsewhere", "HEAD~");
  repo.git("stash", "pop");
  repo.git("commit", "-am", "feat: cache");
  expect([repo.titles(), shown(repo), stored(repo)]).toEqual([["Cache prices"], { notes: [] }, ""]);
});

test("two agents that log before they edit each get their own note", () => {
  const repo = project("split");
  const [first, second] = [{ CLAUDE_CODE_SESSION_ID: "one" }, { CODEX_THREAD_ID: "two" }];
  log(repo, "First", first);
  log(repo, "Second", second);
  repo.write({ "a.txt": "a\n", "b.txt": "b\n" });
  repo.git("add", ".");
  succeeded(repo.gitWith(second, "commit", "-m", "feat: b", "b.txt"));
  succeeded(repo.gitWith(first, "commit", "-m", "feat: a"));
  expect([repo.titles("HEAD~"), repo.titles()]).toEqual([["Second"], ["First"]]);
});

test("a stranded note is in show, search and doctor, until it is attached or dropped", () => {
  const repo = project("split");
  edit(repo, "base.txt", "poll the queue");
  log(repo, "Poll the queues");
  log(repo, "Retry twice");
  repo.git("reset", "--hard");
  repo.commit("feat: other", { "base.txt": "other\n" });
  const [poll, retry] = shown(repo).stranded;
  expect([repo.titles(), poll.gone]).toEqual([[], "work"]);
  expect(repo.whytrail(["show"]).stdout).toContain(
    `[note ${poll.id.slice(0, 8)}] the changes that it was written`,
  );
  const found = repo.whytrail(["search", "queue"]).stdout;
  expect([found.includes("Poll the queues"), found.includes("Retry")]).toEqual([true, false]);
  expect(repo.whytrail(["search", "queue", "--json"])).toMatchObject({
    stdout: "[]\n",
    stderr: expect.stringContaining("1 stranded note"),
  });
  expect(repo.whytrail(["doctor"]).stdout).toContain(`${retry.id.slice(0, 8)} Retry twice`);

  expect(repo.whytrail(["note", "attach", poll.id, "nowhere"]).stderr).toContain("not a commit");
  const [entry] = JSON.parse(repo.whytrail(["note", "attach", poll.id.slice(0, 8), "--json"]).stdout);
  expect(entry).toMatchObject({ context_id: repo.id(), decisions: [{ title: "Poll the queues" }] });
  succeeded(repo.whytrail(["note", "drop", retry.id]));
  expect(repo.whytrail(["note", "drop", retry.id])).toMatchObject({ status: 1, stdout: "" });
  expect([shown(repo), stored(repo)]).toEqual([{ notes: [] }, ""]);
});

test("the notes of an undone commit that waits no longer are stranded", () => {
  const repo = project("split");
  const fixtures = join(import.meta.dirname, "fixtures/v1/state/leftovers");
  const [name] = readdirSync(fixtures);
  const leftover = JSON.parse(readFileSync(join(fixtures, name), "utf8"));
  repo.write({ [`.git/whytrail/leftovers/${name}`]: JSON.stringify({ ...leftover, leftAt: "2020-01-01" }) });
  const { decisions } = JSON.parse(leftover.lines[0]);
  const [note] = shown(repo).stranded;
  expect(note).toMatchObject({ gone: "commit", findings: { decisions: [decisions[0]] } });
  expect(repo.whytrail(["note", "attach", note.id, "--json"]).stdout).toContain(decisions[0].title);
  expect(shown(repo)).toEqual({ notes: [] });
});

test("the git directory gets no secret and no line of the work, and loses what is denied later", () => {
  const repo = project("split");
  repo.write({ "bluebird.ts": "const password = 'correct horse';\n" });
  repo.note(`Ship bluebird with ${SECRET}`);
  shown(repo);
  expect(stored(repo)).toContain("Ship bluebird with [REDACTED]");
  expect(stored(repo)).not.toMatch(/horse|password/);
  repo.write({ ".context/config.json": '{"redact":{"deny":["bluebird"]}}' });
  shown(repo);
  expect(stored(repo)).not.toContain("bluebird");
  repo.git("clean", "-fdx", ".context/current");
  repo.commit("feat: ship", { "bluebird.ts": repo.read("bluebird.ts") });
  expect(repo.titles()).toEqual(["Ship [REDACTED] with [REDACTED]"]);
});

test("a stored note opens, and one that a sandbox left in the work tree moves to the git directory", () => {
  const repo = project("split");
  const fixtures = join(import.meta.dirname, "../../packages/capture/src/notes/fixtures/kept-v1");
  cpSync(fixtures, join(repo.dir, ".context/current/whytrail/notes"), { recursive: true });
  expect(shown(repo).stranded).toMatchObject([
    { text: "Keep jobs in Postgres, because one backup covers both" },
  ]);
  repo.git("clean", "-fdx");
  repo.commit("feat: queue", { "jobs.ts": "const queue = openPostgres(settings.url);\n" });
  expect(repo.titles()).toEqual(["Keep jobs in Postgres"]);
});

const canMount = (repo) =>
  process.platform === "linux" && repo.run("sh", ["-c", "unshare -rm true"]).status === 0;

test("log works where the git directory is read-only", ({ skip }) => {
  const repo = project("split");
  skip(!canMount(repo), "this system allows no mount namespace");
  edit(repo, "base.txt", "cache the prices");
  const cli = join(import.meta.dirname, "../../dist/cli/whytrail.cjs");
  const script = 'mount --bind .git .git && mount -o remount,ro,bind .git && "$0" "$1" log Cache prices';
  succeeded(repo.run("unshare", ["-rm", "sh", "-c", script, process.execPath, cli]));
  repo.commit("docs: other", { "other.md": "other\n" });
  repo.git("commit", "-am", "feat: cache");
  expect([repo.titles("HEAD~"), repo.titles()]).toEqual([[], ["Cache prices"]]);
});

test("work that a stash has brought back may be reworked, and work that was dropped may not", () => {
  const repo = project("split");
  for (const [command, taken] of [
    ["pop", ["Retry"]],
    ["drop", []],
  ]) {
    const before = repo.read("base.txt");
    edit(repo, "base.txt", `retry ${command} times`);
    log(repo, "Retry");
    repo.git("stash");
    repo.git("stash", command);
    repo.commit("feat: rework", { "base.txt": `${before}something else ${before.length}\n` });
    expect(repo.titles()).toEqual(taken);
  }
});

test("an agent's plan is not about the edits that another agent had made, and then commits", () => {
  const repo = project("split");
  const [first, second] = [{ CLAUDE_CODE_SESSION_ID: "one" }, { CLAUDE_CODE_SESSION_ID: "two" }];
  edit(repo, "base.txt", "cache the prices");
  log(repo, "Poll slowly", second);
  succeeded(repo.gitWith(first, "commit", "-am", "feat: cache"));
  repo.write({ "b.txt": "b\n" });
  repo.git("add", ".");
  succeeded(repo.gitWith(second, "commit", "-m", "feat: b"));
  expect([repo.titles("HEAD^"), repo.titles()]).toEqual([[], ["Poll slowly"]]);

  edit(repo, "base.txt", "round the totals");
  log(repo, "Totals have two digits", first);
  succeeded(repo.gitWith(second, "commit", "-am", "feat: carry on"));
  expect(repo.titles()).toEqual(["Totals have two digits"]);
});

test.each(["merge --squash", "cherry-pick -n"])("a plan waits while %s brings other work", (command) => {
  const repo = project("split");
  repo.git("switch", "-c", "other");
  repo.commit("feat: other", { "other.txt": "other\n" });
  repo.git("switch", "main");
  log(repo, "Planned");
  repo.git(...command.split(" "), "other");
  repo.git("commit", "-m", "feat: bring it in");
  repo.commit("feat: as planned", { "plan.txt": "plan\n" });
  expect([repo.titles("HEAD^"), repo.titles()]).toEqual([[], ["Planned"]]);
});

test("when a commit is split, each note follows its own work", () => {
  const repo = project("split");
  for (const name of ["a", "b"]) {
    repo.write({ [`${name}.txt`]: `${name}\n` });
    log(repo, `Part ${name}`);
  }
  repo.git("add", ".");
  repo.git("commit", "-m", "feat: both");
  repo.git("reset", "HEAD~1");
  for (const name of ["a", "b"]) repo.commit(`feat: ${name}`, { [`${name}.txt`]: `${name}\n` });
  expect([repo.titles("HEAD^"), repo.titles()]).toEqual([["Part a"], ["Part b"]]);
});

test("a commit that left no reflog and ran no hooks gets its note", () => {
  const repo = project("split");
  edit(repo, "base.txt", "cache the prices");
  log(repo, "Cache prices");
  repo.git("add", ".");
  const made = repo.git("commit-tree", "-p", "HEAD", "-m", "feat: cache", repo.git("write-tree"));
  repo.write({ ".git/refs/heads/main": `${made}\n` });
  repo.commit("feat: next", { "next.txt": "next\n" });
  const entry = repo.added().find(({ git }) => git.commit_sha === made);
  expect([entry.decisions[0].title, repo.titles()]).toEqual(["Cache prices", []]);
});

test("the note of a pending entry is stranded with its branch, and can be found and attached", () => {
  const repo = project("split");
  repo.git("switch", "-c", "topic");
  edit(repo, "base.txt", "cache the prices");
  log(repo, "Cache prices");
  repo.git("commit", "--no-verify", "-am", "feat: cache");
  repo.git("switch", "main");
  expect(shown(repo)).toEqual({ notes: [] });
  repo.git("branch", "-D", "topic");
  const { stdout, stderr } = repo.whytrail(["search", "prices"]);
  expect(stdout + stderr).toContain("Cache prices");
  succeeded(repo.whytrail(["note", "attach", shown(repo).stranded[0].id]));
  expect([shown(repo), repo.pending().map(({ summary }) => summary)]).toEqual([
    { notes: [] },
    ["chore: start"],
  ]);
});
