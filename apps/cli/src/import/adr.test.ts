import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { contextEntrySchema } from "@whytrail/history";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const json = (repo, ...args) => JSON.parse(repo.whytrail([...args, "--json"]).stdout);
const record = (title, status, decision = "We will do it.") =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n`;

test("links records in either direction, and shows only those in force as active decisions", () => {
  const repo = tempRepo();
  const token = `ghp_${"aB3".repeat(12)}`;
  const added = repo.commit("docs: decide", {
    ".context/config.json": "{}",
    "adr/0001-files.md": record("1. Files", "Superseded by [2. Redis](0002-redis.md)"),
    "adr/0002-redis.md": record("2. Redis", "Accepted"),
    "adr/0003-postgres.md": record("3. Postgres", "Accepted\n\nSupersedes ADR-0002", `Log in with ${token}.`),
    "adr/0004-kafka.md": record("4. Kafka", "Proposed\n\nSupersedes ADR-0003", "We will buy a zeppelin."),
    "adr/0005-cron.md": record("5. Cron", "Rejected"),
    "adr/0006-xml.md": record("6. XML", "Superseded by ADR-0099"),
    "adr/template.md": record("Title", "Status"),
    "adr/notes.md": "# Notes\n",
  });
  const result = json(repo, "import", "adr", "adr");
  expect(result).toMatchObject({
    records: 6,
    imported: 6,
    skipped: [{ file: "adr/notes.md" }, { file: "adr/template.md" }],
  });
  const text = repo.read(result.files[0]);
  expect(text).not.toContain(token);
  for (const line of text.trim().split("\n")) contextEntrySchema.parse(JSON.parse(line));
  const entries = json(repo, "history", "--stored");
  expect(
    Object.fromEntries(entries.map((entry) => [entry.summary, `${entry.status} ${entry.decisions.length}`])),
  ).toEqual({
    Files: "superseded 1",
    Redis: "superseded 1",
    Postgres: "active 1",
    "Proposed: Kafka": "superseded 0",
    "Rejected: Cron": "superseded 0",
    "Superseded: XML": "superseded 0",
  });
  expect(entries[0].git.commit_sha).toBe(added);
  expect(json(repo, "search", "zeppelin")).toMatchObject([{ summary: "Proposed: Kafka" }]);
  expect(json(repo, "import", "git")).toMatchObject({ imported: 1 });
  repo.whytrail(["log", "--commit", added, "Keep it, because it works"]);
  expect(json(repo, "import", "adr", "adr")).toMatchObject({ unchanged: 6 });
});

test("an edited or moved record stays one entry, and a forgotten one stays away", () => {
  const repo = tempRepo();
  repo.commit("start", { ".context/config.json": "{}" });
  repo.write({ "adr/0001-poll.md": record("1. Poll", "Proposed") });
  const run = () => json(repo, "import", "adr", "adr");
  expect([run().imported, run().files]).toEqual([1, []]);
  const [{ context_id }] = json(repo, "history", "--stored");
  repo.write({ "adr/0001-poll.md": record("1. Poll", "Accepted", "Every 5 s.") });
  expect([run().revised, run().unchanged]).toEqual([1, 1]);
  renameSync(join(repo.dir, "adr/0001-poll.md"), join(repo.dir, "adr/0001-polling.md"));
  expect(run().revised).toBe(1);
  expect(json(repo, "history", "--stored")).toMatchObject([
    { context_id, decisions: [{ rationale: "Every 5 s.", source: "adr" }] },
  ]);
  repo.write({ "adr/0002-push.md": record("2. Push", "Accepted") });
  run();
  repo.whytrail(["forget", json(repo, "search", "push")[0].context_id]);
  expect(run()).toMatchObject({ imported: 0, skipped: [{ reason: "its entry was forgotten" }] });
  for (const [folder, said] of [
    ["none", "is not a folder"],
    ["..", "outside this repository"],
    [".context", "No decision record"],
  ])
    expect(repo.whytrail(["import", "adr", folder])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(said),
    });
});

test("reads a folder for each record, keeps each id with its record, and names all that it passes over", () => {
  const repo = tempRepo();
  repo.commit("start", {
    ".context/config.json": "{}",
    "adr/README.md": record("How to write one", "Accepted"),
    "adr/files/index.md": record("Files", "Superseded by [Redis](../redis/README.md)"),
    "adr/files/chart.png": "png",
    "adr/redis/README.md": record("Redis", "Accepted").replace("# Redis", "\x1b[1m# Redis it is\x1b[0m"),
    "adr/poll.md": record("Poll", "Accepted"),
    "adr/templates/a.md": record("Title", "Accepted"),
  });
  expect(json(repo, "import", "adr", "adr").skipped).toEqual([
    { file: "adr/README.md", reason: "it is an overview of the records in its folder" },
    { file: "adr/files/chart.png", reason: "it is not Markdown, reStructuredText or AsciiDoc" },
    { file: "adr/templates/", reason: "it holds templates" },
  ]);
  const byTitle = () =>
    Object.fromEntries(json(repo, "history", "--stored").map((entry) => [entry.summary, entry]));
  const before = byTitle();
  expect(before.Files.replaced_by).toEqual([before["Redis it is"].context_id]);
  rmSync(join(repo.dir, "adr/files"), { recursive: true });
  rmSync(join(repo.dir, "adr/poll.md"));
  repo.write({
    "adr/poll/index.md": record("Polling", "Accepted"),
    "adr/new/index.md": record("New", "Accepted"),
  });
  expect(json(repo, "import", "adr", "adr").imported).toBe(1);
  expect(byTitle().Polling.context_id).toBe(before.Poll.context_id);
});
