import { oneLine, page, section } from "@whytrail/engine";
import { readCases } from "../gates/tests/cases.ts";
import { CASES_FILE } from "../gates/tests/schema.ts";
import { PHASES, type Phase } from "../schema.ts";
import { deliverablesOf, type ReadFile } from "./catalog.ts";
import { digestOf } from "./digest.ts";
import { readPlan } from "./plan.ts";

/** The spec is in every handoff, since all later work answers to it. */
const BUILDS_ON: Record<Phase, readonly Phase[]> = {
  spec: [],
  plan: ["spec"],
  dev: ["spec", "plan"],
  test: ["spec", "dev"],
  pr: ["spec", "dev", "test"],
};

/** Named after the phase that it starts. */
export const handoffFile = (phase: Phase): string => `handoff-${phase}.md`;

function goalsOf(phase: Phase, read: ReadFile): string[] {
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
export function handoffFor(phase: Phase, goal: string, read: ReadFile): string {
  const goals = goalsOf(phase, read).map((text, at) => `${at + 1}. ${oneLine(text)}`);
  const earlier = BUILDS_ON[phase].map((one) => digestOf(one, read)).join("\n\n");
  return page(
    `# Handoff to ${phase} (phase ${PHASES.indexOf(phase) + 1} of ${PHASES.length})`,
    `The workflow's goal: ${oneLine(goal)}`,
    section("Goals of this phase", goals.join("\n") || "The plan lists none."),
    section("So far", earlier && `In short. The files beside this one have the whole text.\n\n${earlier}`),
  );
}
