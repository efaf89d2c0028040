import type { Redactor } from "@whytrail/redact";
import { statsOf } from "@whytrail/workspace";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { handoffFile, handoffFor } from "../deliverables/handoff.ts";
import { PHASES, type Phase } from "../schema.ts";
import { plainPath, readWorkflowFile, writeWorkflowFile } from "./files.ts";
import type { Located } from "./types.ts";

/** A deliverable that someone has begun early stays as it is. */
export function writeTemplates(located: Located, phase: Phase): void {
  for (const { file, template } of deliverablesOf(phase)) {
    if (!statsOf(plainPath(located.repo, `${located.folder}/${file}`)))
      writeWorkflowFile(located, file, template);
  }
}

/** A deliverable may have been edited since its phase was left. */
export function renewHandoffs(located: Located, redactor: Redactor): void {
  for (const phase of PHASES.slice(1, PHASES.indexOf(located.workflow.phase) + 1))
    writeHandoff(located, phase, redactor);
}

export function writeHandoff(located: Located, phase: Phase, { text }: Redactor): void {
  // Redacted before it is shortened, since half a secret is not recognised.
  const read = (file: string) => {
    const content = readWorkflowFile(located, file);
    return content && text(content);
  };
  writeWorkflowFile(located, handoffFile(phase), handoffFor(phase, text(located.workflow.goal), read));
}
