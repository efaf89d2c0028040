import type { Redactor } from "@whytrail/redact";
import { toAnalysedFile } from "./classify-file.ts";
import type { CommitChanges, DiffFindings, DiffInput, Extractor } from "./extractor.ts";
import * as all from "./extractors.ts";

const SHOWN_FIRST = [
  all.writtenReasons,
  all.changedDependencies,
  all.changedExports,
  all.movedModules,
  all.migrations,
  all.configFiles,
];

/** In the order in which their findings are shown. */
export const EXTRACTORS: readonly Extractor[] = [...new Set([...SHOWN_FIRST, ...Object.values(all)])];

export function extractDiff(
  changes: CommitChanges,
  redactor: Redactor,
  extractors = EXTRACTORS,
  isExplained = false,
): Required<DiffFindings> {
  const input: DiffInput = {
    files: changes.files.flatMap((file) => toAnalysedFile(file) ?? []),
    text: (oid) => (oid === undefined ? "" : changes.contents.get(oid)),
    copiedTexts: changes.copiedTexts,
    redactor,
    isExplained,
  };
  const found = extractors.map((extractor): DiffFindings => {
    try {
      return extractor.extract(input);
    } catch {
      // One extractor's fault must cost no other's findings.
      return {};
    }
  });
  return {
    decisions: found.flatMap(({ decisions }) => decisions ?? []),
    tests: found.flatMap(({ tests }) => tests ?? []),
  };
}
