import { APPROVES, FEATURE, reviewReply, writesFiles } from "@whytrail/testing";
import { expect, test } from "vitest";
import { waiveGate } from "./actions/approve-waive.ts";
import { checkDeliverables } from "./deliverables/check.ts";
import { build } from "./fixtures/build.ts";
import { QUALITY_LENSES } from "./gates/review/joint.ts";
import { jointReply } from "./gates/review/joint-reply.ts";
import { suggestionLine, withSuggestions } from "./publish/suggestions.ts";

const stepsOf = (agents) =>
  agents
    .calls()
    .map(({ step }) => step.replace("workflow-", ""))
    .join(" ");
const LEAK = { lens: "robustness", text: "It leaks.", file: "new.js" };
const FIXER = { "workflow-code-fixer": { sh: "echo x >>new.js", text: "Done." } };

async function inDev(script, setting?) {
  const built = await build(script, setting);
  await built.reachDev();
  built.repo.write({ "new.js": "a\n" });
  return built;
}

test("a task's failing tests go back to a developer who can run them, and suggestions reach pr.md", async () => {
  const runner =
    "test -e broken && echo 'not ok 1 - it rounds'; seq -f 'ok %g - it adds' 2 400; sh check.sh\n";
  const config = { commands: { test: "sh node_modules/runner/run.sh" } };
  const hint = {
    lens: "taste",
    severity: "suggestion" as const,
    text: "Name the 100.",
    file: "src/discount.js",
  };
  const { repo, agents, folder, run, reachDev } = await build(
    {
      ...FIXER,
      "workflow-developer": [
        writesFiles({ broken: "", "src/discount.js": "1\n" }),
        {
          sh: "rm broken; sh node_modules/runner/run.sh | tail -3 >ran.txt; git log --format=%s >>ran.txt",
          text: "Mended.",
        },
        writesFiles(FEATURE.code),
      ],
      "workflow-code-reviewer": [reviewReply([{ ...LEAK, lens: "conformance" }, hint]), APPROVES],
    },
    { config },
  );
  repo.write({ ".git/info/exclude": "node_modules\n", "node_modules/runner/run.sh": runner });
  repo.git("remote", "add", "origin", "../remote.git");
  await reachDev();
  expect(await run()).toMatchObject({ phase: "pr", outcome: "needs-approval" });
  expect(stepsOf(agents)).toBe(
    "developer developer developer code-reviewer code-fixer code-reviewer authenticity pr-author",
  );
  expect(agents.calls()[1]?.prompt).toMatch(/just written">\n1\. Add .*run\.sh`, failed/s);
  expect(agents.calls()[1]?.prompt).toContain("not ok 1 - it rounds");
  expect(agents.calls().filter(({ prompt }) => prompt.includes("it adds"))).toEqual([]);
  expect(repo.read("ran.txt")).toMatch(/# pass 1.*feat: add the cart/s);
  await run();
  const listed = repo.read(`${folder}/pr.md`).match(/^- Review and fix.*/gm);
  expect(listed).toEqual(["- Review and fix, `src/discount.js`: Name the 100."]);
});

test("no reviewer reads code that fails its checks, and the failure goes once it is mended", async () => {
  const { repo, agents, run, gate, states, reachDev } = await build({
    "workflow-developer": { sh: "echo x >>broken" },
    "workflow-code-reviewer": reviewReply([LEAK]),
  });
  await reachDev();
  expect((await run()).reason).toMatch(/Task 1 is written, but the checks do not pass.*check\.sh/);
  expect((await gate()).reason).toContain("`sh check.sh`, failed");
  expect(stepsOf(agents)).toBe("developer developer developer");
  repo.git("clean", "-fq", "broken");
  repo.write({ "new.js": "a\n" });
  await gate();
  expect(await states("dev")).toEqual(["passed", "passed", "failed", "pending"]);
});

test("a developer that is blocked is asked once, and what it had edited is not kept", async () => {
  const blocked = { ...writesFiles({ "half.js": "" }), text: "BLOCKED: The plan names no such file." };
  const { repo, agents, run, reachDev } = await build({ "workflow-developer": blocked });
  await reachDev();
  const { reason } = await run();
  expect(reason).toContain("claude is blocked: The plan names no such file.");
  expect([reason.includes("No agent"), repo.has("half.js"), agents.calls().length]).toEqual([
    false,
    false,
    1,
  ]);
});

test("one review and one fixer serve all gates, and the next review checks every lens's findings", async () => {
  const found = reviewReply([LEAK, { lens: "conformance", text: "R2 is missing." }]);
  const { agents, gate, states } = await inDev({ ...FIXER, "workflow-code-reviewer": [found, APPROVES] });
  expect((await gate({ fix: true })).outcome).toBe("passed");
  expect(stepsOf(agents)).toBe("code-reviewer code-fixer code-reviewer authenticity");
  for (const { prompt } of agents.calls().slice(1, 3))
    expect([prompt.split("It leaks.").length, prompt.split("R2 is missing.").length]).toEqual([2, 2]);
  expect(await states("dev")).toEqual(Array(4).fill("passed"));
});

test("a joint review leaves out a waived gate, and a role that the project has set", async () => {
  const config = { roles: { "workflow-taste-reviewer": { agent: "claude" } } };
  const { agents, home, located, gate } = await inDev({}, { config });
  await waiveGate(home, located, { gate: "simulated-data", reason: "It has no data." });
  await gate();
  expect(stepsOf(agents)).toBe("code-reviewer taste-reviewer authenticity");
  const lenses = agents
    .calls()[0]
    ?.prompt.split("The lenses:")[1]
    ?.match(/(?<=^## ).*/gm);
  expect(lenses).toEqual(["conformance", "standards", "robustness", "dead-code", "integration"]);
});

test("a joint review does not cover an edit that was made while it ran", async () => {
  const replies = [{ hold: "review", text: APPROVES }, reviewReply([{ ...LEAK, lens: "data" }])];
  const { repo, agents, gate, states } = await inDev({ "workflow-code-reviewer": replies });
  const judging = gate();
  await agents.waitForCall("workflow-code-reviewer");
  repo.write({ "new.js": "b\n" });
  agents.release("review");
  await judging;
  expect(await states("dev")).toEqual(["stale", "failed", "pending", "pending"]);
});

test.each([
  ['{"blocked": "I cannot read the diff."}', /^code-reviewer$/, "is blocked: I cannot read the diff."],
  [
    "LGTM",
    /^(code-reviewer ){4}conformance-reviewer data-simulator (\S+-reviewer ){5}authenticity$/,
    "Every gate",
  ],
])("after the joint reply %s, no lens passes unread", async (reply, steps, reason) => {
  const { agents, gate } = await inDev({ "workflow-code-reviewer": reply });
  expect((await gate()).reason).toContain(reason);
  expect(stepsOf(agents)).toMatch(steps);
});

test.each([
  [{ summaries: { standards: "Read." } }, "summaries.taste"],
  [{ summaries: { standards: "Read.", taste: " " } }, "summary of taste"],
  [{ findings: [{ severity: "must-fix", text: "x", lens: "speed" }] }, "findings.0.lens"],
  [{ findings: [{ severity: "must-fix", text: "x", lens: "taste" }] }, "nothing was examined"],
])("the joint reply %j is refused", (more, problem) => {
  const reply = { text: "", json: JSON.parse(reviewReply([], more)), unexamined: ["nothing was examined"] };
  expect(jointReply(QUALITY_LENSES.slice(0, 2)).read(reply)).toEqual({
    ok: false,
    reason: expect.stringContaining(problem),
  });
});

test("a suggestion stays text in the pull request, and the list is replaced, not repeated", () => {
  const text = "Tell @ann it fixes #12.\n# Use {{name}} <img src=x> ![a](b), as `a[0] <b> {{c}}` does <!--";
  const line = suggestionLine("Conformance", { severity: "suggestion", text, by: [] });
  expect(line).not.toMatch(/\n|@ann|#12|[^\\]<img|!\[/);
  expect(line).toContain("`a[0] <b> {{c}}`");
  const plain = FEATURE.deliverables.pr["pr.md"];
  const once = withSuggestions(plain, [line], "w");
  expect(checkDeliverables("pr", () => once)).toEqual([]);
  expect([withSuggestions(once, [line], "w"), withSuggestions(once, [], "w")]).toEqual([once, plain]);
  expect(withSuggestions(plain, Array(50).fill("x".repeat(2000)), "w")).toContain("And 35 more.");
});
