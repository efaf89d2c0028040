import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { commentsToShow } from "../answer/code.ts";
import { getEntry } from "../entries.ts";
import { explainCode } from "./lazy.ts";

const OLD = "Keep this at three, because the payment gateway drops any burst that is longer.";
const code = (comment) => `// ${comment}\nconst limit = 3;\n`;

test.each([
  OLD,
  OLD.replace("longer", "larger than that"),
  OLD.replace("Keep this", "Leave it"),
  `${OLD} See the runbook.`,
  `${OLD} Four failed, because of the proxy.`,
])("a comment that now reads %j is told once", async (comment) => {
  const repo = tempRepo();
  repo.commit("start", { "a.ts": "" });
  repo.commit("add a limit", { "a.ts": code(OLD) });
  if (comment !== OLD) repo.commit("edit", { "a.ts": code(comment) });
  for (const lines of [{ start: 2 }, { start: 1, end: 2 }, {}]) {
    const { entries, comments } = await explainCode(repo.dir, { path: "a.ts", ...lines });
    const told = [
      ...entries.flatMap(({ decisions }) => decisions.map(({ rationale }) => rationale)),
      ...commentsToShow(comments, entries).map(({ text }) => text),
    ];
    expect(
      told.filter((text) => text.includes("gateway")),
      JSON.stringify(lines),
    ).toHaveLength(1);
    if (lines.start) expect(told.join()).toContain(comment.slice(-12));
  }
});

test("commits that only reformat or tidy are not related entries", async () => {
  const repo = tempRepo();
  const subjects = [
    "feat: add a limit",
    "style: wrap lines, because the linter wants it",
    "Run prettier",
    "chore: format",
    "fix: format dates in UTC",
    "refactor: split the queue, because it was hard to test",
  ];
  const [first] = subjects.map((subject, at) => repo.commit(subject, { "a.ts": `${at}\n` }));
  const { related } = await getEntry(repo.dir, first);
  expect(related.map(({ summary }) => summary).sort()).toEqual(subjects.slice(-2));
});
