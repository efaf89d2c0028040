import type { Repo } from "@whytrail/git";
import {
  carriedFolder,
  formatVerdict,
  leftoverFolder,
  localVerdicts,
  parseVerdict,
  pendingFolder,
  type RecordFolder,
  redactLine,
  redactVerdict,
} from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { redactCopies } from "../notes/storage/consumed.ts";
import { unlessReadOnly } from "../notes/storage/records.ts";

/** Redacts the entries, notes and verdicts that are kept in the git directory again. Call when `redact.deny` may have grown. */
export function redactLocalCopies(repo: Repo, redactor: Redactor): void {
  const redactFolder = <T extends { name: string; lines: string[] }>(folder: RecordFolder<T>): void => {
    for (const record of folder.read(repo).records) {
      const lines = record.lines.map((line) => redactLine(line, redactor));
      if (lines.some((line, at) => line !== record.lines[at])) folder.save(repo, { ...record, lines });
    }
  };
  unlessReadOnly(() => {
    redactFolder(pendingFolder);
    redactFolder(carriedFolder);
    redactFolder(leftoverFolder);
    for (const record of localVerdicts.read(repo).records) {
      const verdict = parseVerdict(record.name, record.text);
      const text = verdict ? formatVerdict(redactVerdict(verdict, redactor)) : record.text;
      if (text !== record.text) localVerdicts.save(repo, { ...record, text });
    }
    redactCopies(repo, redactor);
  });
}
