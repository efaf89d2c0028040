// What an entry holds, through the built CLI and a real commit. A loss that nobody is told of throws.
import assert from "node:assert/strict";
import { contextEntrySchema } from "@whytrail/history";
import type { TestRepo } from "@whytrail/testing";
import { jsonByteLength } from "../../../packages/history/src/store/entry-size.ts";
import { filesOf, inRepo, KB, type Limit, list } from "./limit.ts";

function start(project: TestRepo): void {
  assert.equal(project.whytrail(["init"]).status, 0);
  project.git("add", "-A");
  project.git("commit", "-m", "start");
}

function commit(project: TestRepo, message: string) {
  project.git("add", "-A");
  const { status, stderr } = project.run("git", ["commit", "--allow-empty", "-qF-"], { input: message });
  assert.equal(status, 0, stderr);
  const id = project.git("log", "-1", "--format=%(trailers:key=Context-Id,valueonly)");
  const line = project.git("grep", "-hF", id, "HEAD", "--", ".context/history/*.jsonl");
  return { entry: contextEntrySchema.parse(JSON.parse(line)), stderr };
}

const files = inRepo(async (count, project) => {
  start(project);
  project.write(filesOf(count, String, "txt"));
  const { files, file_count = files.length } = commit(project, "many").entry.changes;
  assert.equal(file_count, count);
  return files.length < count && `${files.length} of ${file_count}`;
});

/** Commits a note whose findings take `size` bytes. */
const note = (message: string) =>
  inRepo(async (size, project) => {
    start(project);
    const log = (text: string, ...flags: string[]) =>
      project.whytrail(["log", "-", ...flags], { input: `Decision: Postgres\nWhy: ${text}` });
    const overhead = jsonByteLength(JSON.parse(log("x", "--json").stdout).notes[0].findings) - 1;
    const session = ".context/current/branches/main/session.log";
    project.write({ [session]: "" });
    const text = `${"".padEnd(size - overhead - 1, "some words ")}x`;
    const logged = log(text);
    const { entry, stderr } = commit(project, message);
    assert.ok(
      jsonByteLength([entry.decisions, entry.bugs, entry.tests]) <= 256 * KB,
      "the entry is too large",
    );
    const isTaken = JSON.stringify(entry).includes(text);
    assert.ok(isTaken || project.read(session).includes(text), "the note is lost");
    assert.equal(logged.stderr.includes("no commit will take"), !isTaken, "`log` promised otherwise");
    return !isTaken && stderr;
  });

const LONG = `Use a queue\n\n${list(9, (at) => `Decision: d${at}\nWhy: ${"it is so ".repeat(900)}\n`).join("")}`;

export const ENTRIES: Limit[] = [
  ["entry: files", 1000, files, "1000 of 1001"],
  ["entry: a note", 256 * KB - 64, note("work"), "1 note did not fit"],
  ["entry: a note, and a long message", 256 * KB - 64, note(LONG), "1 note did not fit"],
];
