import type { DiffLine, Hunk } from "@whytrail/git";
import type { Redactor } from "../types.ts";
import { redactLines } from "./redact-lines.ts";

export interface RedactedDiffLine extends DiffLine {
  oldLine?: number;
  newLine?: number;
}

/** How far past the last hunk a file is read, for a secret that is known by what follows it. */
const LINES_AHEAD = 200;

/** A hunk can start in the middle of a key, so its text is taken from the two redacted files, never from the patch. */
export function redactHunks(
  hunks: Hunk[],
  files: { before: string; after: string },
  redactor: Redactor,
): RedactedDiffLine[][] {
  const last = hunks.at(-1);
  if (!last) return [];
  const upTo = (text: string, start: number): string[] =>
    redactLines(text.split("\n", start + last.lines.length + LINES_AHEAD).join("\n"), redactor);
  const [before, after] = [upTo(files.before, last.oldStart), upTo(files.after, last.newStart)];

  return hunks.map(({ oldStart, newStart, lines }) => {
    let [oldLine, newLine] = [oldStart - 1, newStart - 1];
    return lines.map(({ kind }): RedactedDiffLine => {
      if (kind === "added") return { kind, text: after[newLine++] ?? "", newLine };
      if (kind === "removed") return { kind, text: before[oldLine++] ?? "", oldLine };
      // An unchanged line differs only when it is a secret on one side.
      const [was, is] = [before[oldLine++] ?? "", after[newLine++] ?? ""];
      return { kind, text: was === is ? is : "[REDACTED]", oldLine, newLine };
    });
  });
}
