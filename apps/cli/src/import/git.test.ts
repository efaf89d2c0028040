import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { contextEntrySchema } from "@whytrail/history";
import { TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { barText } from "./progress-bar.ts";

const ARCHIVES = ".context/history/archives";
const CONFIG = { ".context/config.json": "{}" };
const json = (repo, ...args) => JSON.parse(repo.whytrail([...args, "--json"]).stdout);
const archives = (repo) =>
  Object.fromEntries(
    readdirSync(join(repo.dir, ARCHIVES)).map((name) => [name, repo.read(`${ARCHIVES}/${name}`)]),
  );
const written = (repo) =>
  Object.values(archives(repo))
    .join("")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function cloneOf(repo, ...options) {
  const clone = new TestRepo(repo.sandbox, join(repo.sandbox.dir, `clone${options.length}`));
  repo.git("clone", "-q", ...options, pathToFileURL(repo.dir).href, clone.dir);
  clone.write(CONFIG);
  return clone;
}

test("makes one valid, redacted entry a commit, the same in every clone, and only once", () => {
  const repo = tempRepo();
  const token = `ghp_${"aB3".repeat(12)}`;
  const named = "019d95c4-4bd3-7f43-a426-00000000aaaa";
  repo.commit(`feat: poll, because proxies drop sockets\n\nContext-Id: ${named}`, {
    "poll.ts": "// Retry twice because the proxy drops the first call.\npoll();\n",
  });
  const undone = repo.commit(`feat: copy ${token}\n\n- add a gizmo\n\nContext-Id: ${named}`, {
    "a.txt": "a",
  });
  repo.git("revert", "--no-edit", "HEAD");
  repo.git("switch", "-qc", "side");
  repo.commit("chore: nothing");
  repo.git("switch", "-q", "main");
  repo.commit("chore: history", { ".context/history/commits.jsonl": "" });
  repo.git("merge", "-q", "--no-edit", "side");
  const head = repo.git("rev-parse", "HEAD");
  repo.write(CONFIG);

  expect(json(repo, "import", "git")).toMatchObject({
    commits: 5,
    imported: 4,
    skipped: { history_only: 1 },
  });
  const entries = written(repo);
  for (const entry of entries) contextEntrySchema.parse(entry);
  const [first, second, revert] = entries;
  expect(first).toMatchObject({ context_id: named, recorded_by: "whytrail" });
  expect(first.decisions.map(({ source }) => source)).toEqual(["message", "comment"]);
  expect(second).toMatchObject({ summary: "feat: copy [REDACTED]", git: { commit_sha: undone } });
  expect(second.context_id).not.toBe(named);
  expect(revert.reverts).toEqual([second.context_id]);
  expect(JSON.stringify(entries)).not.toContain(token);
  expect(json(repo, "search", "gizmo")).toMatchObject([
    { context_id: second.context_id, status: "reverted" },
  ]);
  expect([repo.git("rev-parse", "HEAD"), repo.git("diff", "--cached")]).toEqual([head, ""]);
  expect(json(repo, "import", "git")).toMatchObject({ imported: 0, files: [] });

  const clone = cloneOf(repo);
  clone.git("switch", "-qc", "other");
  clone.whytrail(["import", "git"], { env: { TZ: "Asia/Tokyo", CLAUDECODE: "1" } });
  expect(archives(clone)).toEqual(archives(repo));
});

test("takes a range, and nothing else", () => {
  const repo = tempRepo();
  for (const name of "abc") repo.commit(`feat: ${name}`, { [name]: name });
  repo.git("tag", "-am", "v1", "v1", "HEAD~1");
  expect(repo.whytrail(["import", "git"]).stderr).toContain("whytrail init");
  repo.write(CONFIG);
  for (const range of ["--output=stolen", "--all", "", "nothing", "a", "HEAD:a", "HEAD^{tree}"]) {
    const { status, stderr } = repo.whytrail(["import", "git", "--", range]);
    expect([status, stderr]).toEqual([
      range.startsWith("-") ? 2 : 1,
      expect.stringContaining("is not a commit or a range"),
    ]);
  }
  expect(repo.has("stolen")).toBe(false);
  repo.whytrail(["import", "git", "v1.."]);
  expect(written(repo).map(({ summary }) => summary)).toEqual(["feat: c"]);
});

test("waits for what a shallow or a partial clone lacks", () => {
  const repo = tempRepo();
  for (const name of "abc") repo.commit(`feat: ${name}`, { [name]: name });
  const clone = cloneOf(repo, "--depth=2");
  expect(json(clone, "import", "git")).toMatchObject({ imported: 1, skipped: { shallow: 1 } });
  clone.git("fetch", "-q", "--unshallow");
  clone.whytrail(["import", "git"]);
  expect(
    written(clone)
      .map(({ changes }) => changes.files)
      .sort(),
  ).toEqual([["a"], ["b"], ["c"]]);
  repo.git("config", "uploadpack.allowFilter", "true");
  const partial = cloneOf(repo, "--filter", "blob:none");
  expect(partial.whytrail(["import", "git"]).stderr).toContain("git fetch --refetch");
});

test("goes on after a stop to the same files, each under 2 MB", () => {
  const repo = tempRepo();
  for (const name of "abcdefg") {
    repo.write({ message: `feat: ${name}\n\n${"It was slow, so it is cached now. ".repeat(6000)}` });
    repo.git("commit", "-q", "--allow-empty", "-F", "message");
  }
  repo.write(CONFIG);
  const { files } = json(repo, "import", "git");
  const whole = archives(repo);
  expect(files).toHaveLength(2);
  for (const file of files) expect(statSync(join(repo.dir, file)).size).toBeLessThan(2_000_000);
  rmSync(join(repo.dir, files[1]));
  repo.whytrail(["import", "git"]);
  expect(archives(repo)).toEqual(whole);
});

test("leaves out the commits of forgotten entries, whoever wrote them", () => {
  const repo = tempRepo();
  repo.commit("feat: a", { a: "a", ...CONFIG });
  repo.commit("feat: b", { b: "b", ".context/history/commits.jsonl": '{"id":"theirs-1","summary":"b"}\n' });
  expect(json(repo, "import", "git")).toMatchObject({ imported: 1, skipped: { has_entry: 1 } });
  for (const id of [written(repo)[0].context_id, "theirs-1"])
    expect(repo.whytrail(["forget", id]).status).toBe(0);
  expect(json(repo, "import", "git")).toMatchObject({ imported: 0, skipped: { forgotten: 2 } });
});

test("with the hooks on, no commit takes an imported entry, and one follows its rewritten commit", () => {
  const repo = tempRepo();
  for (const name of "ab") repo.commit(`feat: ${name}`, { [name]: name });
  repo.whytrail(["init"]);
  repo.write({ "adr/0001-poll.md": "# 1. Poll\n\n## Decision\n\nWe will poll.\n" });
  repo.whytrail(["import", "git"]);
  repo.whytrail(["import", "adr", "adr"]);
  const imported = archives(repo);
  repo.write({ b: "more" });
  repo.git("add", "-A");
  repo.git("commit", "-qm", "feat: c");
  repo.git("commit", "-q", "--amend", "-m", "feat: see");
  const env = { GIT_SEQUENCE_EDITOR: "sed -i.bak 1s/pick/reword/", GIT_EDITOR: "sed -i.bak 1s/b/bee/" };
  expect(repo.run("git", ["rebase", "-qi", "HEAD~2"], { env }).status).toBe(0);
  expect([repo.git("status", "--short"), archives(repo)]).toEqual(["", imported]);

  expect(json(repo, "import", "git")).toMatchObject({ imported: 0, relinked: 1 });
  expect(json(repo, "import", "git")).toMatchObject({ imported: 0, relinked: 0 });
  const entries = json(repo, "history");
  expect(entries.map(({ summary }) => summary).sort()).toEqual(["Poll", "feat: a", "feat: bee", "feat: see"]);
  const bySummary = (summary) => entries.find((entry) => entry.summary === summary);
  expect(bySummary("feat: bee").git.commit_sha).toBe(repo.git("rev-parse", "HEAD~1"));
  expect(bySummary("feat: see").decisions).toEqual([]);
});

test("the progress bar fits its terminal", () => {
  const progress = { step: "Importing", done: 500, total: 2000 };
  expect(barText(progress, 80)).toBe("[######------------------] Importing: 500 of 2,000");
  expect(barText(progress, 30)).toBe("Importing: 500 of 2,000");
});
