import { pathDigest } from "@whytrail/engine";
import { deliverablesOf } from "../deliverables/catalog.ts";
import type { WorkflowPhase } from "../schema.ts";
import { readWorkflowFile } from "../state/files.ts";
import { readPhaseRecord } from "../state/store.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { readWorkRecord } from "./record.ts";

const textOf = (located: LocatedWorkflow, file: string): string =>
  readWorkflowFile(located, file)?.trim() ?? "";

export const documentDigest = (located: LocatedWorkflow, file: string): string =>
  pathDigest(`${file}\0${textOf(located, file)}`);

/** The deliverables that are missing, or have no line but the template's, as a shorter template of an earlier release has. */
export function blankDeliverables(located: LocatedWorkflow, phase: WorkflowPhase): string[] {
  return deliverablesOf(phase)
    .filter(({ file, template }) => {
      const given = new Set(template.split("\n"));
      return textOf(located, file)
        .split("\n")
        .every((line) => given.has(line));
    })
    .map(({ file }) => file);
}

/** The deliverables that agents may write unasked: no person has edited or approved them. */
export function openDeliverables(located: LocatedWorkflow, phase: WorkflowPhase): string[] {
  const blank = blankDeliverables(located, phase);
  const written = readPhaseRecord(located, phase).approval ? [] : readWorkRecord(located).documents;
  return deliverablesOf(phase)
    .map(({ file }) => file)
    .filter((file) => blank.includes(file) || written.includes(documentDigest(located, file)));
}

/** The deliverables that a person has edited or approved, as paths from the checkout's root. */
export function personalDeliverables(located: LocatedWorkflow, phase: WorkflowPhase): string[] {
  const open = openDeliverables(located, phase);
  return deliverablesOf(phase).flatMap(({ file }) =>
    open.includes(file) ? [] : `${located.folder}/${file}`,
  );
}
