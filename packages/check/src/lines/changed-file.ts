import type { FileChange } from "@whytrail/git";
import type { Change } from "../types.ts";
import { AtomRun, type CodeLine } from "./atoms.ts";
import { codeLines, type Region, textsOf } from "./code.ts";

export interface ReadRegion extends Region {
  /** What was added, with its comments. */
  addedText: string;
}

/** A changed file that was read whole, so that what is code and what is a comment is known. */
export interface ChangedFile {
  path: string;
  isDeleted: boolean;
  before: AtomRun;
  after: AtomRun;
  regions: ReadRegion[];
  texts: { before: string[]; after: string[] };
}

export async function readChangedFile(change: Change, file: FileChange): Promise<ChangedFile | undefined> {
  const isDeleted = file.status === "deleted";
  const [before, after] = await Promise.all([
    file.status === "added" ? "" : change.read(file.oldPath ?? file.path, "before"),
    isDeleted ? "" : change.read(file.path, "after"),
  ]);
  if (before === undefined || after === undefined) return undefined;
  const [oldLines, newLines] = [codeLines(file.oldPath ?? file.path, before), codeLines(file.path, after)];
  const texts = { before: before.split("\n"), after: after.split("\n") };
  return {
    path: file.path,
    isDeleted,
    before: new AtomRun(oldLines),
    after: new AtomRun(newLines),
    regions: alignRegions(file, oldLines, newLines, texts),
    texts,
  };
}

/** The hunks, and between them the lines that stayed as they were but are now inside a comment, or out of one. */
function alignRegions(
  { hunks }: FileChange,
  oldLines: CodeLine[],
  newLines: CodeLine[],
  texts: ChangedFile["texts"],
): ReadRegion[] {
  const byNumber = (lines: CodeLine[]) => new Map(lines.map((line) => [line.number, line]));
  const [oldCode, newCode] = [byNumber(oldLines), byNumber(newLines)];
  const regions: ReadRegion[] = [];
  let [oldAt, newAt] = [1, 1];
  let open: ReadRegion | undefined;
  const take = (oldCount: number, newCount: number): void => {
    open ??= { at: newAt, removed: [], added: [], addedText: "" };
    if (regions.at(-1) !== open) regions.push(open);
    for (const end = oldAt + oldCount; oldAt < end; oldAt++)
      open.removed.push(...[oldCode.get(oldAt) ?? []].flat());
    for (const end = newAt + newCount; newAt < end; newAt++) {
      open.added.push(...[newCode.get(newAt) ?? []].flat());
      open.addedText += `${texts.after[newAt - 1] ?? ""}\n`;
    }
  };
  const passUntil = (oldEnd: number): void => {
    while (oldAt < oldEnd) {
      if (oldCode.has(oldAt) !== newCode.has(newAt)) take(1, 1);
      else {
        // Git splits a rewritten block at each blank line or bracket that stayed, and only code parts two regions.
        if (oldCode.has(oldAt)) open = undefined;
        [oldAt, newAt] = [oldAt + 1, newAt + 1];
      }
    }
  };
  for (const hunk of hunks) {
    const removed = textsOf(hunk, "removed").length;
    // A hunk that removes nothing names the line before it.
    passUntil(removed > 0 ? hunk.oldStart : hunk.oldStart + 1);
    take(removed, textsOf(hunk, "added").length);
  }
  passUntil(texts.before.length + 1);
  return regions;
}
