import { onlyCarried } from "../answer/code.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { alignLines, clipStretches } from "./align-lines.ts";
import { blame } from "./blame.ts";
import { EntryCollector } from "./entry-collector.ts";
import { openCheckout } from "./explain.ts";
import { followBack } from "./follow-back.ts";
import { findTreeItem, readText, textLines } from "./git.ts";
import { joinRanges } from "./ranges.ts";
import { findRestored, readUndone } from "./restored.ts";
import type { CodeEntry, LineRange, TextEdit } from "./types.ts";

export async function explainReplaced(
  cwd: string,
  { path, before, after }: TextEdit,
  options: IndexOptions,
): Promise<CodeEntry[]> {
  const old = textLines(before);
  const lost = lostLines(old, textLines(after));
  if (lost.length === 0) return [];
  const checkout = await openCheckout(cwd);
  const { repo, head, rules } = checkout;
  const item = head ? await findTreeItem(repo, head, path) : undefined;
  const lines = textLines((item && (await readText(repo, item))) ?? "");
  const stretches = alignLines(lines, old) ?? [];
  const ranges = joinRanges(
    lost.flatMap((range) => clipStretches(stretches, range)).flatMap(({ committed }) => committed ?? []),
  );
  if (ranges.length === 0) return [];
  const blamed = await blame(repo, rules, { commit: head, path }, ranges);
  const spans = blamed.filter(({ sha }) => !rules.boundary.has(sha));
  const { earlier, roles } = await followBack(checkout, spans, true);
  const undone = await withIndex(repo.root, options, (db) => readUndone(db, spans));
  const restored = await findRestored(checkout, { spans, lines }, undone);
  return withIndex(repo.root, options, (db, state) => {
    const collector = new EntryCollector(db, state);
    collector.addCommits(path, [...spans, ...restored]);
    collector.addEarlierWriters(path, earlier);
    return collector.list(new Map([[path, lines]]), false, roles).filter((entry) => !onlyCarried(entry));
  });
}

/** The lines that are changed or removed. One that only moves or is indented anew is not, nor one with no word in it. */
function lostLines(before: readonly string[], after: readonly string[]): LineRange[] {
  const kept = new Set<number>();
  for (const { committed, edited } of alignLines([...before], [...after]) ?? []) {
    if (committed && !edited) for (let line = committed.start; line <= committed.end; line++) kept.add(line);
  }
  const surplus = new Map<string, number>();
  const count = (line: string, by: number) => surplus.set(line.trim(), (surplus.get(line.trim()) ?? 0) + by);
  for (const line of before) count(line, 1);
  for (const line of after) count(line, -1);
  const isLost = (line: string, number: number): boolean =>
    !kept.has(number) && (surplus.get(line.trim()) ?? 0) > 0 && /[\p{L}\p{N}]/u.test(line);
  return joinRanges(
    before.flatMap((line, at) => (isLost(line, at + 1) ? { start: at + 1, end: at + 1 } : [])),
  );
}
