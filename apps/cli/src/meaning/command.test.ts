import { SMALL_MODEL } from "@whytrail/meaning";
import { smallModel } from "@whytrail/testing/model";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { progressText } from "./progress.ts";

test.each([
  [{ phase: "download", done: 23e6, total: 223e6 }, 2e6, 0, "Step: 23 MB of 223 MB, 2 min left"],
  [
    { phase: "embed", done: 500, total: 1000 },
    50,
    80,
    "[############------------] Step: 500 of 1,000, 10 s left",
  ],
  [{ phase: "embed", done: 0, total: 1e5 }, 0, 40, "Step: 0 of 100,000"],
  [{ phase: "prepare", done: 0 }, 0, 80, "Step"],
])("progress: %j", (progress, pace, columns, text) =>
  expect(progressText({ step: "Step", ...progress }, pace, columns)).toBe(text),
);

test("it is turned on before init, leaves the work tree alone, and uninstall removes it", async ({
  skip,
}) => {
  const repo = tempRepo();
  repo.commit("Keep jobs in Postgres", { a: "1" });
  expect(repo.whytrail(["meaning", "status"]).stdout).toMatch(/is off.*downloads 223 MB/);
  await smallModel(skip, repo.sandbox.env);
  expect(repo.whytrail(["meaning", "on", "--model", SMALL_MODEL]).stdout).toContain("1 of 1 entry embedded");
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  repo.whytrail(["uninstall"]);
  expect(repo.has(".git/whytrail/meaning")).toBe(false);
});
