import { findRunHome } from "@whytrail/engine";
import { createRedactor } from "@whytrail/redact";
import { inProcessLauncher } from "@whytrail/testing/launcher";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, it } from "vitest";
import { workNamedIn } from "../topic.ts";
import { gatherBundle } from "./bundle.ts";

const LONG = Array.from({ length: 1000 }, (_, at) => `// This is line ${at + 1} of a long file.\n`).join("");

async function gather(repo, topic, files) {
  const home = await findRunHome(repo.dir, inProcessLauncher(), repo.sandbox.env);
  return gatherBundle({ ...home, redactor: createRedactor() }, { topic, files }, "code-implementation");
}

function branchWithACommit() {
  const repo = tempRepo();
  repo.commit("start", { "long.js": LONG, "a.js": "one()\n" });
  repo.git("switch", "-c", "work");
  repo.commit("earlier", { "earlier.js": "earlier()\n" });
  repo.write({ ".context/config.json": "{}\n" });
  return repo;
}

it.each([
  ["Review my uncommitted change that adds res.retryAfter", "uncommitted"],
  ["review staged and unstaged changes", "uncommitted"],
  ["review my staged changes", "staged"],
  ["review what I've staged", "staged"],
  ["review the code of the staged rollout", undefined],
  ["review this branch, including uncommitted work", undefined],
])("takes %j to ask for: %s", (topic, work) => expect(workNamedIn(topic)).toBe(work));

it("sends only uncommitted work when asked to, and of a long file the lines around the change", async () => {
  const repo = branchWithACommit();
  repo.write({ "long.js": LONG.replace("line 893 ", "the change ") });
  const { text, reviewed } = await gather(repo, "Review my uncommitted change");
  expect(reviewed).toEqual(["Diff: uncommitted work", "File: long.js (cut to lines 850-936)"]);
  expect(text).toMatch(/\[Lines 850-936\]\n\/\/ This is line 850 .*the change.*line 936 /s);
  expect(text).not.toMatch(/earlier|\.context|line 1 /);

  const branch = await gather(repo, "review my changes");
  expect(branch.reviewed).toContain("File: earlier.js");
  expect(branch.text).not.toContain(".context");
});

it("sends the conflicts of the work under review, and of no other", async () => {
  const repo = branchWithACommit();
  const decisions = [
    { title: "Keep jobs in Postgres", rejected: [{ option: "Redis", reason: "A second server" }] },
  ];
  const entry = {
    id: "019d95c4-4bd3-7f43-a426-000000000001",
    date: "2026-01-01",
    summary: "feat: jobs",
    decisions,
  };
  repo.commit("cache", { "cache.js": 'import "ioredis";\n' });
  repo.write({ ".context/history/commits.jsonl": `${JSON.stringify(entry)}\n`, "a.js": "two()\n" });
  expect((await gather(repo, "review my changes")).text).toMatch(
    /## Conflicts.*Conflict at cache\.js:1.*A second server/s,
  );
  expect((await gather(repo, "review my uncommitted change")).text).not.toContain("Conflict");
});

it("sends only staged work when asked to, and the branch once that is committed", async () => {
  const repo = branchWithACommit();
  repo.write({ "a.js": "staged()\n" });
  repo.git("add", "a.js");
  repo.write({ "a.js": "later()\n" });
  const { text, reviewed, files } = await gather(repo, "review my staged changes");
  expect([reviewed, files]).toEqual([["Diff: staged work"], ["a.js"]]);
  expect(text).toContain("+staged()");
  expect(text).not.toContain("later()");
  repo.git("commit", "-am", "done");
  expect((await gather(repo, "review my staged changes")).reviewed[0]).toMatch(/^Diff: all work since/);
});

it("says which of the diff and the files were cut", async () => {
  const repo = branchWithACommit();
  repo.write({ "new.js": LONG.repeat(2), "given.txt": LONG.repeat(5) });
  expect((await gather(repo, "review my uncommitted work", ["given.txt"])).reviewed).toEqual([
    "Given: given.txt (cut to its start)",
    "Diff: uncommitted work (cut to fit)",
    expect.stringMatching(/^File: new\.js \(cut to /),
  ]);
});
