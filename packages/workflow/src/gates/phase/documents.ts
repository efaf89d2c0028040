import { deliverablesOf, type ReadFile } from "../../deliverables/catalog.ts";
import { checkDeliverables } from "../../deliverables/check.ts";
import type { Work } from "../../gate.ts";
import type { CheckOutcome } from "./outcome.ts";

export async function readFiles(work: Work, files: readonly string[]): Promise<ReadFile> {
  const texts = new Map<string, string | undefined>();
  for (const file of files) texts.set(file, await work.read(`read-${file}`, file));
  return (file) => texts.get(file);
}

export async function checkDocuments(work: Work): Promise<CheckOutcome> {
  const files = deliverablesOf(work.phase).map(({ file }) => file);
  const findings = checkDeliverables(work.phase, await readFiles(work, files));
  return {
    faults: findings.map((finding) => ({ ...finding, file: `${work.folder}/${finding.file}` })),
    facts: files.length > 0 ? [`Filled in: ${files.join(", ")}.`] : [],
  };
}
