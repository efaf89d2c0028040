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

/** Each stretch of added lines, and the line of the new file at which it starts. */
export function addedRuns(file: FileChange): { start: number; lines: string[] }[] {
  const runs: { start: number; lines: string[] }[] = [];
  for (const { newStart, lines } of file.hunks) {
    let number = newStart;
    for (const { kind, text } of lines) {
      const last = runs.at(-1);
      if (kind === "added" && last && last.start + last.lines.length === number) last.lines.push(text);
      else if (kind === "added") runs.push({ start: number, lines: [text] });
      if (kind !== "removed") number++;
    }
  }
  return runs;
}
