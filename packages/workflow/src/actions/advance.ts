import { type RunHome, runRedactor } from "@whytrail/engine";
import { readConfig } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { WORKFLOW_PHASES } from "../schema.ts";
import { writeRetrospect } from "../state/retrospect.ts";
import { reopen, requireOpen, updateWorkflow } from "../state/store.ts";
import { writeHandoff, writeTemplates } from "../state/templates.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { changesBeforeDev } from "../state/work-done.ts";
import type { StatusOptions } from "../status/workflow-status.ts";
import { syncWorkflowNotes } from "./notes.ts";

/** Enters the next phase, with its templates and handoff. After pr, the workflow is done. */
export async function advance(
  home: RunHome,
  located: LocatedWorkflow,
  asker: StatusOptions = {},
): Promise<LocatedWorkflow> {
  requireOpen(reopen(located).workflow);
  const { phase, blockers, next_command } = await syncWorkflowNotes(home, located, asker);
  if (blockers.length > 0) {
    const reasons = [...new Set(blockers.map(({ reason }) => `  ${reason}`))];
    const advice = next_command ? [`Run \`${next_command}\`.`] : [];
    throw new UserError([`The workflow cannot leave ${phase} yet:`, ...reasons, ...advice].join("\n"));
  }
  const redactor = runRedactor(readConfig(located.repo), home.env);
  // A waiver or an approval can clear the chain without a run, which would have written the retrospect.
  writeRetrospect(located, phase, redactor);
  const next = WORKFLOW_PHASES[WORKFLOW_PHASES.indexOf(phase) + 1];
  const older = next === "dev" ? await changesBeforeDev(reopen(located)) : [];
  return updateWorkflow(located, (now) => {
    requireOpen(now);
    if (now.phase !== phase)
      throw new UserError(`The workflow has moved on to ${now.phase}. Look at it again.`);
    if (!next) return { ...now, status: "done" };
    writeTemplates(located, next);
    writeHandoff(located, next, redactor);
    return { ...now, phase: next, ...(older.length > 0 && { before_dev: older }) };
  });
}
