import { GitError } from "@whytrail/git";
import { desc, sql } from "drizzle-orm";
import { resolveReversals } from "../build/links/relate-entries.ts";
import type { Db } from "../db/open.ts";
import { commits, reversals } from "../db/schema.ts";
import { alignLines, clipStretches } from "./align-lines.ts";
import { blameStretches } from "./blame.ts";
import type { Checkout, CodeHistory } from "./code-history.ts";
import { findTreeItem, readText, resolveCommit, textLines } from "./git.ts";
import { joinRanges } from "./ranges.ts";
import type { BlameSpan } from "./types.ts";

const MAX_REVERTS = 20;

/** For each revert, the oldest commit that it undid. Empty unless a revert wrote one of `spans`. */
export function readUndone(db: Db, spans: BlameSpan[]): Map<string, string> {
  const among = (shas: string[]) => sql`sha in (select value from json_each(${JSON.stringify(shas)}))`;
  const writers = among(spans.map(({ sha }) => sha));
  if (!db.select().from(reversals).where(writers).limit(1).get()) return new Map();
  const all = resolveReversals(db);
  const undone = among(all.flatMap(({ targets }) => targets.map(({ sha }) => sha)));
  const newestFirst = db.select({ sha: commits.sha }).from(commits).where(undone).orderBy(desc(commits.seq));
  const age = new Map(newestFirst.all().map(({ sha }, at) => [sha, at]));
  return new Map(
    all.flatMap(({ sha, targets }) => {
      const [oldest] = targets.toSorted((a, b) => (age.get(b.sha) ?? 0) - (age.get(a.sha) ?? 0));
      return oldest ? [[sha, oldest.sha] as const] : [];
    }),
  );
}

/** The commits that had written the lines which reverts brought back. */
export async function findRestored(
  checkout: Checkout,
  { spans, lines }: Pick<CodeHistory, "spans" | "lines">,
  undone: ReadonlyMap<string, string>,
): Promise<BlameSpan[]> {
  const restored: BlameSpan[] = [];
  let waiting = spans.filter(({ sha }) => undone.has(sha));
  for (let count = 0; waiting[0] && count < MAX_REVERTS; count++) {
    const revert = waiting[0].sha;
    const own = waiting.filter(({ sha }) => sha === revert);
    const found = await blameBefore(checkout, undone.get(revert) as string, own, lines).catch((error) => {
      // A partial clone lacks the old file. The revert is still shown.
      if (error instanceof GitError) return [];
      throw error;
    });
    restored.push(...found);
    waiting = [...waiting, ...found].filter(({ sha }) => sha !== revert && undone.has(sha));
  }
  return restored;
}

/**
 * Blames the file as it was before `sha`. Only lines that are the same now count, since a revert may bring changes
 * of its own.
 */
async function blameBefore(
  checkout: Checkout,
  sha: string,
  spans: BlameSpan[],
  lines: string[],
): Promise<BlameSpan[]> {
  const { repo } = checkout;
  const commit = await resolveCommit(repo, `${sha}^`);
  for (const path of new Set(commit ? spans.flatMap(({ names }) => names) : [])) {
    const item = await findTreeItem(repo, commit, path);
    const text = item && (await readText(repo, item));
    if (text === undefined) continue;
    const kept = alignLines(textLines(text), lines)?.filter(({ edited }) => !edited) ?? [];
    const stretches = joinRanges(spans).flatMap((range) => clipStretches(kept, range));
    if (stretches.length > 0) return blameStretches(checkout, { commit, path }, stretches);
  }
  return [];
}
