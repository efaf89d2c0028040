import { loadRole, prefsText } from "@whytrail/engine";
import { findRepo } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { hasCiFiles } from "./gates/phase/ci.ts";
import { findAllWorkflows } from "./state/locate.ts";

test("runs know of the team's files that a sparse checkout leaves out", async () => {
  const work = tempRepo();
  work.commit("chore: start", {
    "src/a.txt": "",
    ".context/prefs/style.md": "Plain SQL only.\n",
    ".context/judge.md": "Be brief.\n",
    ".context/workflows/2026-01-02-export/workflow.json": "{}",
    ".github/workflows/ci.yml": "",
  });
  work.git("sparse-checkout", "init", "--cone");
  expect(work.has(".context")).toBe(false);
  const repo = await findRepo(work.dir);
  const config = { roles: { judge: { prompt: ".context/judge.md" } } };
  expect(await prefsText(repo.root, createRedactor())).toContain("Plain SQL only.");
  expect(loadRole({ repo, config }, { name: "judge", instructions: "" }).instructions).toBe("Be brief.");
  expect(hasCiFiles(repo.root)).toBe(true);
  expect((await findAllWorkflows(repo)).damaged).toMatchObject([
    { problem: expect.stringContaining("sparse-checkout add") },
  ]);
});
