import type { CommitChanges } from "@whytrail/extract";
import { type Commit, commitMessage, commitTime, readDiff } from "@whytrail/git";
import { type ContextEntry, lowerCaseId, type WriteContext } from "@whytrail/history";
import { findCommit } from "../seal/git/commits.ts";
import { findQuotes, isDue, overlap } from "./find.ts";
import { QuoteMarks, type TakenMark } from "./marks.ts";
import { passagesOf } from "./passages.ts";
import type { FoundQuote } from "./types.ts";

export interface QuotingCommit {
  commit: Commit;
  changes: CommitChanges;
  /** The commit that it amends. */
  replaced?: string | undefined;
  inherited: readonly ContextEntry[];
}

export interface CommitQuotes {
  quotes: FoundQuote[];
  /** To save, with the id of the entry. */
  marks: Omit<TakenMark, "entry">[];
  faults: unknown[];
  /** The message decides which quotes fit, and is not written yet. */
  awaitsMessage?: true;
}

const MARKED_LINES = 16;

function sample(lines: readonly string[]): string[] {
  const step = Math.ceil(lines.length / MARKED_LINES);
  return lines.filter((_, at) => at % step === 0);
}

/** The quotes that a commit takes: those that nobody dropped, and that neither it nor another commit holds already. */
export async function quotesForCommit(
  { repo, store, redactor }: WriteContext,
  { commit, changes, replaced, inherited }: QuotingCommit,
): Promise<CommitQuotes> {
  const faults: unknown[] = [];
  const parent = await findCommit(store, commit.parents[0]);
  const found = await findQuotes(repo, redactor, {
    files: changes.files,
    message: commitMessage(commit),
    parentTime: parent ? commitTime(parent).getTime() : 0,
    env: process.env,
    onFault: (fault) => faults.push(fault),
    async readLines(files) {
      const paths = new Set(files.map(({ path }) => path));
      const options = { parent: parent?.oid, commit: commit.oid, context: 0 };
      const diff = await readDiff(repo.root, { ...options, skip: ({ path }) => !paths.has(path) });
      return diff.files.filter(({ path }) => paths.has(path));
    },
  });
  if (found.length === 0) return { quotes: [], marks: [], faults };
  const known = new QuoteMarks(repo);
  const after = replaced ?? parent?.oid ?? "";
  const ids = inherited.map(lowerCaseId);
  const held = inherited
    .flatMap(({ decisions, bugs }) => [...decisions, ...bugs])
    .flatMap((part) => (part.source === "conversation" ? passagesOf(part) : []));
  const quotes = found.filter((quote) => {
    const mark = known.of(quote.passages);
    // The entry took it in an earlier commit. If it is gone from there, the person deleted it.
    const wasHeld = mark?.state === "taken" && ids.includes(mark.entry) && mark.after !== after;
    return isDue(quote, mark) && !wasHeld && !overlap(quote.passages, held);
  });
  // When an undone commit is made again in parts, its quotes now belong to this part's lines alone.
  const lines = sample(found.flatMap((quote) => quote.lines));
  const kept = replaced ? [] : known.takenBy(ids).map((mark) => ({ ...mark, lines }));
  const taken = quotes.map(({ passages, lines }) => ({
    state: "taken" as const,
    passages,
    after,
    lines: sample(lines),
  }));
  return { quotes, marks: [...kept, ...taken], faults };
}
