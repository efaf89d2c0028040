import type { Redactor } from "@whytrail/redact";
import { analysedFile } from "./analysed.ts";
import { ciFiles } from "./ci-files.ts";
import { addedComments } from "./comments/index.ts";
import { configFiles } from "./config-files.ts";
import { dependencies } from "./dependencies/index.ts";
import { changedExports } from "./exports/index.ts";
import type { CommitChanges, DiffFindings, DiffInput, Extractor } from "./extractor.ts";
import { migrations } from "./migrations.ts";
import { movedModules } from "./moves.ts";
import { testFiles } from "./test-files.ts";

/** In the order in which their findings are shown. */
export const EXTRACTORS: readonly Extractor[] = [
  addedComments,
  dependencies,
  changedExports,
  movedModules,
  migrations,
  configFiles,
  ciFiles,
  testFiles,
];

export function extractDiff(
  changes: CommitChanges,
  redactor: Redactor,
  extractors = EXTRACTORS,
): Required<DiffFindings> {
  const input: DiffInput = {
    files: changes.files.flatMap((file) => analysedFile(file) ?? []),
    text: (oid) => (oid === undefined ? "" : changes.contents.get(oid)),
    redactor,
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
