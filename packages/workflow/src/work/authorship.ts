import { pathDigest } from "@whytrail/engine";
import { deliverablesOf } from "../deliverables/catalog.ts";
import type { Phase } from "../schema.ts";
import { readWorkflowFile } from "../state/files.ts";
import { readRecord } from "../state/store.ts";
import type { Located } from "../state/types.ts";
import { readWorkRecord } from "./record.ts";

const textOf = (located: Located, file: string): string => readWorkflowFile(located, file)?.trim() ?? "";

export const documentDigest = (located: Located, file: string): string =>
  pathDigest(`${file}\0${textOf(located, file)}`);

/** The deliverables that are missing, or have no line but the template's, as a shorter template of an earlier release has. */
export function blankDeliverables(located: Located, phase: Phase): string[] {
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
export function openDeliverables(located: Located, phase: Phase): string[] {
  const blank = blankDeliverables(located, phase);
  const written = readRecord(located, phase).approval ? [] : readWorkRecord(located).documents;
  return deliverablesOf(phase)
    .map(({ file }) => file)
    .filter((file) => blank.includes(file) || written.includes(documentDigest(located, file)));
}

/** The deliverables that a person has edited or approved, as paths from the checkout's root. */
export function personalDeliverables(located: Located, phase: Phase): string[] {
  const open = openDeliverables(located, phase);
  return deliverablesOf(phase).flatMap(({ file }) =>
    open.includes(file) ? [] : `${located.folder}/${file}`,
  );
}
