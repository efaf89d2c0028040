import type { DiffLine, FileChange } from "@whytrail/git";

/** The file's added or removed lines, as one text. */
export function changedText(file: FileChange, kind: DiffLine["kind"]): string {
  return file.hunks
    .flatMap(({ lines }) => lines.flatMap((line) => (line.kind === kind ? line.text : [])))
    .join("\n");
}

/** Where the added lines are in the new file, from 1. */
export function addedLineNumbers(file: FileChange): Set<number> {
  const numbers = new Set<number>();
  for (const { newStart, lines } of file.hunks) {
    let number = newStart;
    for (const { kind } of lines) {
      if (kind === "added") numbers.add(number);
      if (kind !== "removed") number++;
    }
  }
  return numbers;
}
