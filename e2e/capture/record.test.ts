import { describe, expect, test } from "vitest";
import { bareProject, prepared, succeeded } from "./project.ts";

const json = (repo, ...args) => {
  const outcome = repo.whytrail([...args, "--json"]);
  succeeded(outcome);
  return JSON.parse(outcome.stdout);
};

describe("a commit that was only read from git", () => {
  test("keeps its id, date and message when it is given a note", () => {
    const repo = bareProject();
    repo.write({ "a.txt": "a\n" });
    repo.git("add", "-A");
    repo.git("commit", "--date=2020-02-03T04:05:06+05:30", "-m", "Add a\n\n- tulip\n- rose");
    const [read] = json(repo, "history");
    expect(read.origin).toBe("git-log");
    repo.init();
    json(repo, "log", "--commit", "HEAD", "--decision", "learned later");
    json(repo, "log", "--commit", read.context_id, "--decision", "later still");
    const [stored, ...others] = json(repo, "search", "tulip");
    expect(others).toEqual([]);
    expect(stored).toMatchObject({ context_id: read.context_id, origin: "pending", git: read.git });
    expect(Date.parse(stored.created_at)).toBe(Date.parse(read.created_at));
    expect(stored.decisions.map(({ title }) => title).slice(-2)).toEqual(["learned later", "later still"]);

    json(repo, "forget", read.context_id);
    json(repo, "log", "--commit", "HEAD", "--decision", "daffodil");
    expect(json(repo, "search", "daffodil")).toHaveLength(1);
  });

  test("can be superseded, and be given a waiting note, by its id", () => {
    const repo = project();
    const { context_id } = json(repo, "history").find(({ summary }) => summary === "feat: one");
    const [{ id }] = json(repo, "log", "--file", "one.txt", "--decision", "tulip").notes;
    stage(repo);
    json(repo, "log", "--decision", "new way", "--supersedes", context_id);
    repo.git("commit", "-m", "feat: a");
    json(repo, "note", "attach", id, context_id);
    expect(json(repo, "search", "tulip")).toMatchObject([
      { context_id, origin: "pending", status: "superseded" },
    ]);
  });
});

const REASONS = '{ "history": { "layout": "split", "record": "reasons" } }';
const started = prepared((repo) => {
  repo.commit("chore: record only reasons", { ".context/config.json": REASONS });
  repo.git("checkout", "-q", "-b", "side");
  repo.commit("feat: side", { "side.txt": "side\n" });
  repo.git("checkout", "-q", "-");
  repo.commit("feat: one", { "one.txt": "one\n" });
  repo.commit("feat: two", { "two.txt": "two\n" });
  return {};
});
const project = () => started("split").repo;

function stage(repo, name = "a") {
  repo.write({ [`${name}.txt`]: `${name}\n` });
  repo.git("add", `${name}.txt`);
}

function expectNoEntry(repo, rev = "HEAD") {
  expect(repo.message(rev)).not.toContain("Context-Id");
  expect(repo.added(rev)).toEqual([]);
}

describe('history.record: "reasons"', () => {
  const message = "feat: poll, because proxies drop sockets\n";
  const DATE = "2024-01-02T03:04:05Z";
  const git =
    (...args) =>
    (repo, env) =>
      repo.gitWith(env, ...args);
  const commit =
    (...args) =>
    (repo, env) => {
      stage(repo);
      return repo.gitWith(env, "commit", ...args);
    };

  test.each([
    ["-m", commit("-m", message)],
    ["the editor", commit()],
    ["--no-verify", commit("-n", "-m", message)],
    ["an amend", commit("--amend")],
    ["a revert", git("revert", "--no-edit", "HEAD")],
    ["a pick", git("cherry-pick", "side")],
    ["a merge", git("merge", "--no-edit", "side")],
    ["a reword", (repo, env) => repo.rebase("HEAD~2", ["reword HEAD^", "pick HEAD"], env)],
    ["a squash", (repo, env) => repo.rebase("HEAD~2", ["pick HEAD^", "squash HEAD"], env)],
  ])("%s makes and prints what plain git does", (_, act) => {
    const [hooked, plain] = [project(), project()];
    plain.git("config", "core.hooksPath", "/dev/null");
    const env = { message, GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE };
    const [outcome, expected] = [act(hooked, env), act(plain, env)];
    succeeded(outcome);
    expect([outcome.stdout, outcome.stderr]).toEqual([expected.stdout, expected.stderr]);
    expect(hooked.git("rev-parse", "HEAD")).toBe(plain.git("rev-parse", "HEAD"));
    expect(hooked.pending()).toEqual([]);
    hooked.expectClean();
  });

  test("a note gives an entry, also by an amend, and outlives a reword and a revert", () => {
    const repo = project();
    const starts = repo.countNodeStarts();
    repo.commit("feat: a", { "a.txt": "a\n" });
    expect(starts()).toBe(1);
    stage(repo, "b");
    repo.note("**Decision**: decided b");
    repo.git("commit", "--amend", "--no-edit");
    const id = repo.id();
    succeeded(repo.gitWith({ message: "feat: both\n" }, "commit", "--amend"));
    expect([repo.id(), repo.titles()]).toEqual([id, ["decided b"]]);
    repo.git("revert", "--no-edit", "HEAD");
    expectNoEntry(repo);
    repo.commit("feat: c", { "c.txt": "c\n" });
    expect(repo.message()).toBe("feat: c");
    expect(json(repo, "search", "decided")).toMatchObject([{ context_id: id, status: "reverted" }]);
    expect(new Set(repo.added().map((entry) => entry.context_id))).toEqual(new Set([id]));
    expect(repo.pending()).toEqual([]);
    repo.expectClean();
  });

  test("a squash keeps the notes, and the reason of a commit that had no entry", () => {
    const repo = project();
    repo.commit(message, { "a.txt": "a\n" });
    repo.work("b");
    repo.work("c");
    succeeded(repo.rebase("HEAD~3", ["pick HEAD~2", "squash HEAD^", "squash HEAD"], { GIT_EDITOR: "true" }));
    expect(repo.titles()).toEqual(expect.arrayContaining(["decided b", "decided c"]));
    expect(JSON.stringify(repo.entry().decisions)).toContain("proxies drop sockets");
    repo.work("d");
    succeeded(repo.rebase("HEAD~3", ["pick HEAD~2", "fixup HEAD", "pick HEAD^"]));
    expect([repo.entry("HEAD^").summary, repo.titles("HEAD^")]).toEqual(["feat: two", ["decided d"]]);
    repo.expectClean();
  });

  test("a note about a conflict gives the rebased commit its first entry", () => {
    const repo = project();
    repo.git("checkout", "-q", "-b", "topic", "HEAD^");
    repo.commit("feat: other two", { "two.txt": "other\n" });
    expect(repo.run("git", ["rebase", "-"]).status).toBe(1);
    repo.write({ "two.txt": "both\n" });
    repo.git("add", "two.txt");
    json(repo, "log", "--decision", "kept both");
    succeeded(repo.gitWith({ GIT_EDITOR: "true" }, "rebase", "--continue"));
    expect([repo.titles(), repo.notes()]).toEqual([["kept both"], []]);
    repo.expectClean();
  });

  test("a note that a later commit stored moves into its own commit in a rebase", () => {
    const repo = project();
    json(repo, "log", "--commit", "HEAD^", "--decision", "learned later");
    repo.commit("feat: a", { "a.txt": "a\n" });
    const [{ context_id }] = repo.added();
    json(repo, "log", "--commit", "HEAD^", "--decision", "flushed");
    json(repo, "flush");
    repo.git("rebase", "side");
    expect(repo.titles("HEAD^")).toEqual(["flushed"]);
    expect([repo.id("HEAD~2"), repo.titles("HEAD~2")]).toEqual([context_id, ["learned later"]]);
    expectNoEntry(repo);
    expect([repo.ids().filter((id) => id === context_id), repo.pending()]).toEqual([[context_id], []]);
    repo.expectClean();
  });

  test('under "all" too, a late note on a commit without hooks follows it through a rebase', () => {
    const repo = project();
    repo.commit("chore: record all", { ".context/config.json": '{ "history": { "layout": "split" } }' });
    stage(repo, "a");
    repo.git("-c", "core.hooksPath=/dev/null", "commit", "-m", "feat: a");
    json(repo, "log", "--commit", "HEAD", "--decision", "daffodil");
    repo.commit("feat: b", { "b.txt": "b\n" });
    repo.git("rebase", "side");
    expect(json(repo, "search", "daffodil")).toMatchObject([
      { summary: "feat: a", git: { commit_sha: repo.git("rev-parse", "HEAD^") } },
    ]);
    repo.expectClean();
  });

  test("of the commits that the hooks missed, only those with a note get an entry", () => {
    const repo = project();
    stage(repo, "a");
    repo.note("**Decision**: decided a");
    repo.useNode(repo.script("dead-node", "exit 1"));
    repo.git("commit", "-m", "feat: a");
    const noted = repo.git("rev-parse", "HEAD");
    repo.commit("feat: b", { "b.txt": "b\n" });
    repo.useNode(process.execPath);
    stage(repo, "c");
    json(repo, "log", "--decision", "decided c");
    repo.git("commit", "-n", "-m", "feat: c");
    expect(
      repo
        .pending()
        .map(({ summary }) => summary)
        .sort(),
    ).toEqual(["feat: a", "feat: c"]);
    repo.commit("feat: d", { "d.txt": "d\n" });
    expect(repo.message()).toBe("feat: d");
    expect(repo.added()).toMatchObject([
      { git: { commit_sha: noted }, decisions: [{ title: "decided a" }] },
      { decisions: [{ title: "decided c" }] },
    ]);
    expect([repo.pending(), repo.notes()]).toEqual([[], []]);
    const { checks } = json(repo, "doctor");
    expect(checks.filter(({ status }) => status !== "ok")).toEqual([]);
  });

  test("a broken config still holds entries back, and notes wait", () => {
    const repo = project();
    repo.write({ ".context/config.json": REASONS.slice(0, -1) });
    stage(repo);
    repo.note("**Decision**: decided a");
    expect(repo.run("git", ["commit", "-m", "feat: a"]).stderr).toContain("Notes wait");
    expectNoEntry(repo);
    repo.write({ ".context/config.json": REASONS });
    expect(repo.notes()).toHaveLength(1);
  });
});

test("log says when no hook will pick its note up", () => {
  const repo = project();
  expect(repo.whytrail(["log", "first"]).stderr).toBe("");
  repo.hook("pre-commit", "true", ".husky/_");
  repo.git("config", "core.hooksPath", ".husky/_");
  expect(repo.whytrail(["log", "second"]).stderr).toMatch(/^No commit will pick.*`whytrail init`\.\n$/);
  repo.git("config", "--unset", "core.hooksPath");
  repo.run("sh", ["-c", "rm .git/hooks/*"]);
  repo.hook("pre-commit", 'if [ "$SKIP_SIMPLE_GIT_HOOKS" = "1" ]; then exit 0; fi');
  expect(repo.whytrail(["log", "third"]).stderr).toContain("No commit will pick");
  repo.init();
  expect(repo.whytrail(["log", "fourth"]).stderr).toBe("");
});

test.each([
  ["the next commit", (repo) => repo.commit("feat: b", { "b.txt": "b\n" })],
  ["an amend", (repo) => repo.git("commit", "--amend", "-m", "feat: second")],
  [
    "a squash",
    (repo) => {
      json(repo, "log", "--commit", "HEAD~", "--decision", "tulip");
      repo.git("reset", "--soft", "HEAD~2");
      repo.git("commit", "-m", "feat: both");
    },
  ],
])("a word denied later does not come back from a carried entry with %s", (_, store) => {
  const repo = project();
  json(repo, "log", "--commit", "HEAD", "--decision", "Serve Zorblat");
  json(repo, "flush");
  repo.git("reset", "--hard", "HEAD~");
  repo.write({
    ".context/config.json": JSON.stringify({ ...JSON.parse(REASONS), redact: { deny: ["Zorblat"] } }),
  });
  expect(json(repo, "search", "Serve")).toMatchObject([{ decisions: [{ title: "Serve [REDACTED]" }] }]);
  store(repo);
  const stored = repo.git("grep", "-h", "Serve", "HEAD", "--", ".context/history");
  expect(stored).toContain("Serve [REDACTED]");
  expect(stored).not.toContain("Zorblat");
});

test("a superseded commit that was only read from git stays superseded after a rebase", () => {
  const repo = project();
  const old = repo.git("rev-parse", "HEAD");
  stage(repo);
  json(repo, "log", "--decision", "new way", "--supersedes", old);
  repo.git("commit", "-m", "feat: a");
  repo.git("rebase", "side");
  const found = json(repo, "history").filter(({ summary }) => summary === "feat: two");
  expect(found).toMatchObject([
    { status: "superseded", git: { commit_sha: repo.git("rev-parse", "HEAD~") } },
  ]);
});

test.each(["a message", "an editor", "a note", "a note that waited through a rebase"])(
  "a `Supersedes:` written in %s outlasts a rebase of the commit that it names",
  (place) => {
    const repo = project();
    const old = repo.git("rev-parse", "HEAD");
    const { context_id } = json(repo, "history").find(({ git }) => git.commit_sha === old);
    const waits = place.endsWith("rebase");
    if (waits) repo.git("rebase", "side");
    if (place.startsWith("a note"))
      repo.note(`**Decision**: new way\n**Supersedes**: ${waits ? old : context_id}`);
    stage(repo);
    const message = `feat: a\n\nSupersedes: ${old.slice(0, place === "a message" ? 7 : 8)}`;
    if (place === "an editor") succeeded(repo.gitWith({ GIT_EDITOR: `printf '${message}' >` }, "commit"));
    else repo.git("commit", "-m", place === "a message" ? message : "feat: a");
    repo.git("rebase", "side");
    expect(repo.git("rev-parse", "HEAD~")).not.toBe(old);
    expect(json(repo, "history").filter(({ summary }) => summary === "feat: two")).toMatchObject([
      { context_id, status: "superseded", git: { commit_sha: repo.git("rev-parse", "HEAD~") } },
    ]);
  },
);
