import type { FileChange } from "@whytrail/git";
import type { Decision, Test } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { SourceLanguage } from "./source/languages.ts";

export interface CommitChanges {
  /** Every changed file outside `.context/history/`. Patches have no context lines. */
  files: FileChange[];
  /** Whether a limit left some of the diff unread. */
  truncated: boolean;
  /** The text of the blobs that extractors asked for, by id. */
  contents: ReadonlyMap<string, string>;
  /** The files, as they were before, of which the commit adds copies. */
  copiedTexts?: readonly string[];
}

/** A changed file that is worth analysing. */
export interface AnalysedFile extends FileChange {
  /** The last part of the path. */
  name: string;
  language: SourceLanguage | undefined;
  isTest: boolean;
}

export interface DiffInput {
  files: AnalysedFile[];
  /** A blob's text: empty on the side where the file does not exist, undefined when it was not read. */
  text(oid: string | undefined): string | undefined;
  copiedTexts?: CommitChanges["copiedTexts"];
  redactor: Redactor;
  /** Whether the commit's message gives a reason. */
  isExplained?: boolean;
}

export interface DiffFindings {
  decisions?: Decision[];
  tests?: Test[];
}

export interface Extractor {
  /** Whether it looks inside this file. No patch is kept of a file that no extractor looks inside. */
  reads?(file: AnalysedFile): boolean;
  /** For a file that it reads: the blobs that it needs whole, judging by the patch. */
  needs?(file: AnalysedFile): (string | undefined)[];
  extract(input: DiffInput): DiffFindings;
}
