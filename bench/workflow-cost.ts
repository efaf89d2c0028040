// The calls and prompt bytes of one workflow, from goal to pull request: npm run bench -- workflow-cost [<finder>]
import {
  type AgentScript,
  addRemote,
  createRepo,
  featureBuildingAgent,
  type RecordedCall,
  reviewReply,
  type ScriptedFinding,
  scriptAgents,
  scriptGh,
  type TestRepo,
  writesDocuments,
  writesFiles,
} from "@whytrail/testing";
import { COMMANDS, FAULT, FIX, PROJECT, TASKS } from "./workflow/code.ts";
import { GOAL, PLANNED, PR, SPEC } from "./workflow/documents.ts";

const MOST_CALLS = 18;
const MOST_KB = 200;
/** Who has the one must-fix finding. The later its gate, the more gates its fix makes stale. */
const FINDERS = ["conformance", "plan", "robustness"];

const PLAN_FAULT = {
  text: "No scenario checks that a refused request leaves the window's end as it was. Add one.",
};
const FIXTURES = [0, 1, 2, 3].map((earlier) => ({
  name: `request ${earlier + 1} of a client`,
  json: JSON.stringify({ options: { limit: 2, window: "10s" }, req: { ip: "203.0.113.7" }, earlier }),
  expected: earlier < 2 ? "It reaches the handler, with both headers." : "It gets 429 with Retry-After.",
  walkthrough: `limitRate calls hit, which gives a count of ${earlier + 1}, and compares that with the limit of 2.`,
  holds: true,
}));

function scriptFor(finder: string): AgentScript {
  const reply = (...findings: ScriptedFinding[]) => reviewReply(findings, { fixtures: FIXTURES });
  const revised = `${PLANNED["e2e-test-plan.md"]}- \`counter\` also checks that a refused request does not lengthen the window.\n`;
  return featureBuildingAgent({
    "workflow-spec-author": writesDocuments({ "spec.md": SPEC }),
    "workflow-planner": writesDocuments(PLANNED),
    "workflow-developer": TASKS.map(writesFiles),
    "workflow-pr-author": writesDocuments({ "pr.md": PR }),
    "workflow-data-simulator": reply(),
    "workflow-code-reviewer": finder === "plan" ? reply() : [reply({ ...FAULT, lens: finder }), reply()],
    [`workflow-${finder}-reviewer`]: [reply(finder === "plan" ? PLAN_FAULT : FAULT), reply()],
    "workflow-plan-fixer": writesDocuments({ "e2e-test-plan.md": revised }),
    "workflow-code-fixer": writesFiles(FIX),
    "workflow-file-fixer": writesFiles(FIX),
  });
}

function workflow(repo: TestRepo, ...args: string[]) {
  const { stdout, stderr } = repo.whytrail(["workflow", ...args, "--json"]);
  if (!stdout) throw new Error(`workflow ${args[0]} failed: ${stderr}`);
  return JSON.parse(stdout);
}

function callsOf(finder: string): RecordedCall[] {
  const repo = createRepo();
  try {
    repo.whytrail(["init"]);
    repo.write({ ...PROJECT, ".context/config.json": JSON.stringify({ commands: COMMANDS }) });
    repo.git("add", ".");
    repo.commit(
      "feat: let a middleware read durations\n\nDecision: Each middleware takes a time window as milliseconds or as a duration\nReason: Applications kept confusing seconds with milliseconds, and cached each request for a thousand times too long\nRejected: Seconds everywhere | Node's own timers take milliseconds",
    );
    addRemote(repo);
    scriptGh(repo.sandbox);
    const agents = scriptAgents(repo.sandbox, { claude: scriptFor(finder) });
    workflow(repo, "start", GOAL);
    for (const phase of ["spec", "plan", "pr"]) {
      const { result } = workflow(repo, "run", "--trust");
      if (result?.phase !== phase || result.outcome !== "needs-approval")
        throw new Error(`It did not pause in ${phase}: ${JSON.stringify(result)}`);
      workflow(repo, "approve");
    }
    const { result, phases } = workflow(repo, "run", "--trust");
    const calls = agents.calls();
    const isMended = calls.some(({ step }) => step.endsWith("-fixer"));
    if (
      result?.outcome !== "done" ||
      !isMended ||
      phases.some(({ state }: { state: string }) => state !== "passed")
    )
      throw new Error(`It did not pass every gate after a fix: ${JSON.stringify(result)}`);
    return calls;
  } finally {
    repo.sandbox.remove();
  }
}

const costOf = (calls: RecordedCall[]) => ({
  calls: calls.length,
  KB: Math.round(calls.reduce((sum, { prompt }) => sum + Buffer.byteLength(prompt), 0) / 100) / 10,
});

const lines = TASKS.flatMap(Object.values).join("").split("\n").length;
console.log(
  `A feature of ${lines} lines in ${TASKS.length} tasks. The target: ${MOST_CALLS} calls and ${MOST_KB} KB.`,
);
for (const finder of process.argv[2] ? [process.argv[2]] : FINDERS) {
  const calls = callsOf(finder);
  const steps = [...new Set(calls.map(({ step }) => step))];
  const rows = steps.map((step) => [step, costOf(calls.filter((call) => call.step === step))]);
  const all = costOf(calls);
  const isMet = all.calls <= MOST_CALLS && all.KB <= MOST_KB;
  console.log(`With one must-fix finding on ${finder}, the target is ${isMet ? "met" : "MISSED"}:`);
  console.table({ ...Object.fromEntries(rows), all });
  if (!isMet) process.exitCode = 1;
}
