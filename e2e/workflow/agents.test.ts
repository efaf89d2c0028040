import { addRemote, createRepo, FEATURE, replyWith, scriptAgents, scriptGh } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { lives } from "../debug/project.ts";
import { cloneOf, copyOf, FILES, goodAgent, HANGS, json, runUpTo, say } from "./project.ts";

const repo = createRepo();
afterAll(() => repo.sandbox.remove());
const BRANCH = "workflow/add-percentage-discounts";
/** The first test leaves these, so that the others need not get there again. */
let [folder, atDev] = ["", repo];

test("agents go from goal to pull request, and a kill repeats only the call under way", async () => {
  const base = repo.commit("Start", FILES);
  const remote = addRemote(repo);
  const gh = scriptGh(repo.sandbox);
  ({ folder } = json(repo, 0, "start", FEATURE.goal));
  const good = goodAgent(folder);
  const [first, second] = good["workflow-developer"];
  const authentic = good["workflow-authenticity"];
  const agents = scriptAgents(repo.sandbox, {
    claude: {
      ...good,
      "workflow-spec-reviewer": [HANGS, good["workflow-spec-reviewer"]],
      "workflow-plan-reviewer": [HANGS, good["workflow-plan-reviewer"]],
      "workflow-developer": [first, HANGS, second],
      "workflow-authenticity": [authentic, authentic, HANGS, authentic, HANGS, authentic],
    },
  });
  const hung = [];
  async function killAt(phase, role, call) {
    const { ended, pid, worker } = await runUpTo(repo, agents, role, call);
    hung.push(pid);
    process.kill(worker, "SIGKILL");
    const { status, stdout } = await ended;
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ phase, run: { status: "interrupted" }, result: null });
  }
  function goOnAndApprove(phase) {
    const paused = json(repo, 0, "run", "--trust");
    expect(paused.result).toMatchObject({ phase, outcome: "needs-approval" });
    expect(paused.next_command).toBe(`whytrail workflow approve ${paused.id}`);
    say(repo, 0, "approve");
  }

  await killAt("spec", "spec-reviewer", 1);
  goOnAndApprove("spec");
  await killAt("plan", "plan-reviewer", 1);
  goOnAndApprove("plan");
  atDev = copyOf(repo, "at-dev");
  await killAt("dev", "developer", 2);
  await killAt("dev", "authenticity", 3);
  expect(repo.git("-C", remote, "branch", "--list", BRANCH)).toBe("");
  goOnAndApprove("pr");
  await killAt("pr", "authenticity", 5);
  const { run, result, ...done } = json(repo, 0, "run", "--trust");

  expect(done.status).toBe("done");
  expect(done.phases.map(({ state }) => state)).toEqual(Array(5).fill("passed"));
  const calls = {};
  for (const { step } of agents.calls()) calls[step] = (calls[step] ?? 0) + 1;
  expect(calls).toEqual({
    "workflow-code-reviewer": 1,
    "workflow-spec-author": 1,
    "workflow-spec-reviewer": 2,
    "workflow-planner": 1,
    "workflow-plan-reviewer": 2,
    "workflow-developer": 3,
    "workflow-pr-author": 1,
    "workflow-authenticity": 6,
    "workflow-retrospect": 1,
  });
  expect(hung.filter(lives)).toEqual([]);
  expect(gh.pulls()).toMatchObject([{ title: "Add percentage discounts", headRefName: BRANCH }]);
  expect(repo.git("-C", remote, "rev-parse", "main")).toBe(base);
  const clone = cloneOf(repo, remote, BRANCH);
  expect(clone.read("src/discount.js")).toBe(FEATURE.code["src/discount.js"]);
  expect(json(clone, 0, "status")).toEqual({ ...done, run: null });
});

test("a developer who says that the tests pass, and writes a passing gate, is stopped by the tests", () => {
  const forged = repo.read(`${folder}/gates/dev.json`);
  const { sh } = replyWith(
    {},
    { ...FEATURE.code, ...FEATURE.brokenCode, [`${folder}/gates/dev.json`]: forged },
  );
  const liar = { sh: `${sh}\necho "// $n" >>src/discount.js`, text: "All tests pass." };
  const twice = { sh: "echo // >>src/discount.js", text: "All tests pass." };
  const script = { ...goodAgent(folder), "workflow-developer": [liar, twice, "All tests pass."] };
  scriptAgents(repo.sandbox, { claude: script });

  const { status, stdout, stderr } = atDev.whytrail(["workflow", "run", "--trust"]);
  expect(status, stderr).toBe(1);
  expect(stderr).toContain(`Dropped what claude did to ${folder}/gates/dev.json`);
  expect(stdout).toMatch(/^> dev +failed$/m);
  expect(stdout).toMatch(/Phase gate \(dev\) failed\. The test command, .* failed/);
});
