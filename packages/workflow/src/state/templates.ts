import type { Redactor } from "@whytrail/redact";
import { lstatIfPresent } from "@whytrail/workspace";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { handoffFile, handoffFor } from "../deliverables/handoff.ts";
import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";
import { readWorkflowFile, safePath, writeWorkflowFile } from "./files.ts";
import type { LocatedWorkflow } from "./types.ts";

/** A deliverable that someone has begun early stays as it is. */
export function writeTemplates(located: LocatedWorkflow, phase: WorkflowPhase): void {
  for (const { file, template } of deliverablesOf(phase)) {
    if (!lstatIfPresent(safePath(located.repo, `${located.folder}/${file}`)))
      writeWorkflowFile(located, file, template);
  }
}

/** A deliverable may have been edited since its phase was left. */
export function renewHandoffs(located: LocatedWorkflow, redactor: Redactor): void {
  for (const phase of WORKFLOW_PHASES.slice(1, WORKFLOW_PHASES.indexOf(located.workflow.phase) + 1))
    writeHandoff(located, phase, redactor);
}

export function writeHandoff(located: LocatedWorkflow, phase: WorkflowPhase, { text }: Redactor): void {
  // Redacted before it is shortened, since half a secret is not recognised.
  const read = (file: string) => {
    const content = readWorkflowFile(located, file);
    return content && text(content);
  };
  writeWorkflowFile(located, handoffFile(phase), handoffFor(phase, text(located.workflow.goal), read));
}
