import { readFileSync } from "node:fs";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { PullCache } from "./cache.ts";
import { cleanDescription, readDescription, templateLines } from "./description.ts";

const TEMPLATE = templateLines([
  "### Description\n\nPlease read the [guide](a.md) first.\n\n### Checklist\n- [ ] Tests",
]);
const read = (title, body) => readDescription(title, cleanDescription(body, TEMPLATE));

test.each([
  "### Description\n\nPlease read the [guide](b.md) first.\n\n### Checklist\n- [x] Tests\n  that fail without it",
  "<!-- Say why it was needed,\nplease -->\n\nFixes #12\n\n![shot](a.png)\n<img src='b.png'>",
  "## Why\n\nN/A\n\n## Test plan\n\nIt was run twice.\n<details><summary>Log</summary>It was long.</details>",
])("finds no reason in %j", (body) => {
  expect(read("feat: poll", body)).toMatchObject({ decisions: [], bugs: [] });
});

test("reads labelled sections whole, and keeps the rest apart from them", () => {
  const body =
    "## Root cause\n\nNo key.\n\nSo retries paid.\n\n## Summary\n\nRetries were unsafe.\n\n## Alternatives\n- A lock: too slow";
  expect(read("fix: charged twice", body)).toMatchObject({
    bugs: [{ symptom: "charged twice", root_cause: "No key.\n\nSo retries paid.", source: "pr" }],
    decisions: [
      {
        rationale: "Retries were unsafe.",
        rejected_alternatives: [{ option: "A lock", reason: "too slow" }],
      },
    ],
  });
});

test("reads a saved page of version 1, and starts again before a damaged one", async () => {
  const temp = tempRepo();
  const repo = await findRepo(temp.dir);
  const page = readFileSync(new URL("./fixtures/page.json", import.meta.url));
  const folder = ".git/whytrail/github/ca978112ca1bbdca";
  temp.write({
    [`${folder}/000000.json`]: page,
    [`${folder}/000001.json`]: "{",
    [`${folder}/000002.json`]: String(page).replace("MjAy", "later"),
  });
  expect(new PullCache(repo, "a", false)).toMatchObject({
    cursor: "MjAyNi0wMS0wMQ==",
    pulls: [{ number: 7 }],
  });
});
