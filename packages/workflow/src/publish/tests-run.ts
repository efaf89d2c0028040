import type { NoteInput } from "@whytrail/capture";
import { projectCommands } from "@whytrail/workspace";
import { readCases } from "../gates/tests/cases.ts";
import { CASES_FILE, RESULTS_FILE, testResultsSchema } from "../gates/tests/schema.ts";
import type { PhaseRun } from "../run/phase-run.ts";
import { readStored, readWorkflowFile } from "../state/files.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { workflowStatus } from "../status/workflow-status.ts";

/** test-results.json has them all. */
const MAX_CASES = 20;

/**
 * What the test phase ran on the code as it is, for the commit's entry. A waived or stale gate vouches for nothing.
 * `isWhole` is false when the checkout holds changes that the commit leaves out.
 */
export async function testsRun({ run, located }: PhaseRun, isWhole: boolean): Promise<NoteInput[]> {
  const { phases } = await workflowStatus(run.home, located, { ownRun: run.id });
  const gates = phases.find(({ name }) => name === "test")?.gates ?? [];
  const hasPassed = (gate: string): boolean =>
    gates.some(({ name, state }) => name === gate && state === "passed");
  const suite = hasPassed("phase") ? projectCommands(run.cwd, run.config).test : undefined;
  const commands = new Set([
    ...(suite ? [suite] : []),
    ...(hasPassed("test-fix") ? passedCases(located) : []),
  ]);
  const result = isWhole ? "passed" : "passed, with uncommitted changes that are not in this commit";
  return commands.size > 0 ? [{ tests: [...commands].map((command) => ({ command, result })) }] : [];
}

function passedCases(located: LocatedWorkflow): string[] {
  const results = readStored(located, RESULTS_FILE, testResultsSchema, "Run the gate again");
  const passed = results?.cases.filter(({ status, code }) => status === "passed" && code === results.code);
  return readCases(readWorkflowFile(located, CASES_FILE) ?? "")
    .cases.filter(({ id }) => passed?.some((one) => one.id === id))
    .slice(0, MAX_CASES)
    .map(({ command }) => command);
}
