import { markdownLine, page, section } from "@whytrail/engine";
import { readCases } from "../gates/tests/cases.ts";
import { CASES_FILE } from "../gates/tests/schema.ts";
import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";
import { deliverablesOf, type ReadFile } from "./catalog.ts";
import { readPlan } from "./plan.ts";
import { summarizePhase } from "./summary.ts";

/** The spec is in every handoff, since all later work answers to it. */
const BUILDS_ON: Record<WorkflowPhase, readonly WorkflowPhase[]> = {
  spec: [],
  plan: ["spec"],
  dev: ["spec", "plan"],
  test: ["spec", "dev"],
  pr: ["spec", "dev", "test"],
};

/** Named after the phase that it starts. */
export const handoffFile = (phase: WorkflowPhase): string => `handoff-${phase}.md`;

function goalsOf(phase: WorkflowPhase, read: ReadFile): string[] {
  if (phase === "dev") return readPlan(read("plan.md") ?? "").tasks.map(({ title }) => title);
  if (phase === "test")
    return readCases(read(CASES_FILE) ?? "").cases.map(
      ({ id, scope, title }) => `Pass ${id} (${scope}): ${title}`,
    );
  const files = deliverablesOf(phase).map(({ file, purpose }) => `Write ${file}: ${purpose}.`);
  return phase === "pr"
    ? [...files, "Open the pull request, and see its checks pass. Do not merge it."]
    : files;
}

/** All that a fresh conversation needs to start `phase`. */
export function handoffFor(phase: WorkflowPhase, goal: string, read: ReadFile): string {
  const goals = goalsOf(phase, read).map((text, at) => `${at + 1}. ${markdownLine(text)}`);
  const earlier = BUILDS_ON[phase].map((one) => summarizePhase(one, read)).join("\n\n");
  return page(
    `# Handoff to ${phase} (phase ${WORKFLOW_PHASES.indexOf(phase) + 1} of ${WORKFLOW_PHASES.length})`,
    `The workflow's goal: ${markdownLine(goal)}`,
    section("Goals of this phase", goals.join("\n") || "The plan lists none."),
    section("So far", earlier && `In short. The files beside this one have the whole text.\n\n${earlier}`),
  );
}
