import { scriptAgents } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const AGREES = { propose: "PROPOSE: Keep jobs in Postgres. One backup.", challenge: "VERDICT: none" };

test("a 300 KB topic on stdin arrives whole, and --record notes the outcome", () => {
  const repo = tempRepo();
  repo.write({ ".context/config.json": "{}" });
  const agents = scriptAgents(repo.sandbox, { one: AGREES });
  const topic = `${"Where do the 任务 go?\n".repeat(13_000)}The end.`;
  const { status, stdout, stderr } = repo.whytrail(["debate", "-", "--record", "--json"], { input: topic });

  expect([status, stderr]).toEqual([0, expect.stringContaining("Round 1, propose, one: Keep jobs")]);
  expect(JSON.parse(stdout)).toMatchObject({ stop_reason: "no-critical", consensus: true });
  expect(agents.calls().map(({ prompt }) => prompt.includes(topic))).toEqual([true, true]);
  expect(repo.whytrail(["show"]).stdout).toContain("Keep jobs in Postgres");
});

test.each([
  [["jobs", "--max-rounds", "11"], 2, "from 1 to 10"],
  [[], 2, "topic"],
  [["--continue", "3f9a", "--layer", "frontend"], 2, "cannot be used with"],
  [["jobs", "--record"], 1, "whytrail init"],
])("debate %j is refused before any call", (args, code, message) => {
  const repo = tempRepo();
  const agents = scriptAgents(repo.sandbox, { one: AGREES });
  const { status, stderr } = repo.whytrail(["debate", ...args]);
  expect([status, stderr, agents.calls()]).toEqual([code, expect.stringContaining(message), []]);
});

test("--continue takes a remark, and the list marks a stand-in's concession", () => {
  const repo = tempRepo();
  const agents = scriptAgents(repo.sandbox, { one: AGREES, two: { "*": { exit: 1 } } });
  repo.whytrail(["debate", "jobs", "--max-rounds", "1"]);
  const [{ id, outcome }] = JSON.parse(repo.whytrail(["runs", "--json"]).stdout).runs;
  const { status, stdout } = repo.whytrail(["debate", "--continue", id, "No", "Redis."]);

  expect([outcome, status, stdout]).toEqual(["no consensus", 0, expect.stringContaining("stand-in for two")]);
  expect(agents.calls("propose")[1].prompt).toContain("No Redis.");
  expect(repo.whytrail(["runs"]).stdout).toContain("jobs (conceded by a stand-in)");
});
