import { NODE_BUG, scriptAgents } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { buggyProject, lives, NO_SUITE, RUNS, resultOf } from "./project.ts";

test.each([
  [["bug", "--push", "--no-commit"], "--no-commit"],
  [["bug", "--push", "--mode", "return-to-caller"], "never pushes"],
  [["-", "bug"], "not both"],
  [["-", "--mode", "pipeline"], "Say what is wrong"],
])("debug %j is a wrong call", (args, cause) => {
  const repo = tempRepo();
  expect(repo.whytrail(["debug", ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(repo.has(RUNS)).toBe(false);
});

test("a run that cannot start still prints its mode's JSON", () => {
  const outcome = tempRepo().whytrail(["debug", "bug", "--mode", "return-to-caller"]);
  expect(resultOf("return-to-caller", outcome)).toMatchObject({
    status: "blocked",
    exit: 1,
    blockers: [expect.stringContaining("agent")],
  });
});

test("without --trust an unattended run runs none of the project's commands", () => {
  const { repo, agents } = buggyProject(
    NODE_BUG,
    {},
    { ".context/config.json": '{"commands": {"test": "mkdir ../ran"}}' },
  );
  const result = resultOf("pipeline", repo.whytrail(["debug", NODE_BUG.problem, "--mode", "pipeline"]));
  expect(result).toMatchObject({
    status: "needs-human",
    exit: 3,
    reason: expect.stringContaining("--trust"),
  });
  expect(repo.has("../ran")).toBe(false);
  expect(agents.calls("fix")).toEqual([]);
});

test("a run that is out of time prints a result that says how to go on", () => {
  const result = buggyProject(NODE_BUG).debug("pipeline", "--repro", "sleep 600", "--max-minutes", "0.005");
  expect(result).toMatchObject({
    status: "needs-human",
    exit: 1,
    reason: expect.stringContaining("out-of-budget"),
  });
  expect(result.residuals[0].decision_context.recommendation).toContain("whytrail runs resume debug-");
});

test.each([
  ["hangs", "exec sleep 600", { commandTimeoutMs: 1000 }, "cut off after 1 s"],
  ["prints without end", "exec yes flood", {}, "cut off after printing 64 MB"],
])("a repro that %s is cut off, and the run says so", (_, repro, settings, problem) => {
  const { repo, debug } = buggyProject(NODE_BUG, {}, NO_SUITE);
  scriptAgents(repo.sandbox, { claude: { "*": { exit: 1 } } }, settings);
  const result = debug("pipeline", "--repro", `echo $$ >> ../pids; ${repro}`);
  expect(result).toMatchObject({ status: "needs-human", stderr: expect.stringContaining(problem) });
  expect(repo.read("../pids").trim().split("\n").map(Number).filter(lives)).toEqual([]);
  expect(Number.parseInt(repo.run("du", ["-sk", RUNS]).stdout, 10)).toBeLessThan(2000);
});
