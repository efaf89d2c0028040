import { join } from "node:path";
import { findRunHome, waitForRun } from "@whytrail/engine";
import { startReview } from "@whytrail/review";
import { createRepo, scriptAgents } from "@whytrail/testing";
import { inProcessLauncher } from "@whytrail/testing/launcher";
import { expect, it, onTestFinished } from "vitest";

const APPROVAL = JSON.stringify({ verdict: "APPROVE", summary: "Keep jobs in Postgres.", points: [] });

it("leaves a failed review open, and takes flags in place of questions", async () => {
  const repo = createRepo();
  onTestFinished(() => repo.sandbox.remove());
  repo.write({ "src/jobs.txt": "ten jobs a day" });
  const review = (...args) => repo.whytrail(["review", ...args], { cwd: join(repo.dir, "src") });
  const agents = (reply) =>
    scriptAgents(repo.sandbox, { claude: { review: reply }, codex: { review: reply }, gemini: {} });

  agents("LGTM");
  expect(review("start", "the queue", "--record")).toMatchObject({
    status: 1,
    stderr: "whytrail: whytrail is not set up on this branch. Run `whytrail init` first.\n",
  });
  repo.write({ ".context/config.json": "{}" });
  const home = await findRunHome(repo.dir, inProcessLauncher(), repo.sandbox.env);
  await waitForRun(home, (await startReview(home, { topic: "the queue", unattended: true })).id);
  expect(JSON.parse(review("status", "--json").stdout)).toMatchObject({ standing: "open", consensus: false });
  expect(review("reset")).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(JSON.parse(review("reset", "--yes", "--json").stdout)).toMatchObject({ status: "waiting" });
  expect(review("start", "other")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--if-open end"),
  });

  agents(APPROVAL);
  const flags = "--if-open end --file jobs.txt --output-dir out --debug --record --json".split(" ");
  const { status, stdout, stderr } = review("start", "Redis vs Postgres", ...flags);
  expect(stderr).toMatch(/Ended review-.*memo\.md.*ten jobs a day.*"verdict":"APPROVE".*Recorded 1 note/s);
  expect([status, JSON.parse(stdout).consensus]).toEqual([0, true]);
  expect(repo.whytrail(["runs", "list"]).stdout).toContain("Redis vs Postgres (approved)");
  expect(repo.read("src/out/decision.md")).toContain("Keep jobs in Postgres.");
});
