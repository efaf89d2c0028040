import { mergedEntry, NO_AGENT, redactAndLimit } from "@whytrail/entry-builder";
import { emptyFindings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import {
  type ContextEntry,
  decisionSchema,
  lowerCaseId,
  newId,
  toEntryLine,
  WorkTreeHistory,
  withCommitSha,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { requestScan } from "../seal/checkout/unstaged.ts";
import { withHistory } from "./with-history.ts";

/** Merges entries into a new one that refers to them. It is written to the work tree, and the next commit takes it. */
export async function squashEntries(
  repo: Repo,
  entries: readonly ContextEntry[],
  summary?: string,
): Promise<{ entry: ContextEntry; files: string[] }> {
  // Parsing drops what search adds to a decision, such as its status.
  const stored = entries.map((entry) => ({
    ...entry,
    decisions: entry.decisions.map((decision) => decisionSchema.parse(decision)),
  }));
  const originals = [...new Map(stored.map((entry) => [lowerCaseId(entry), entry])).values()].sort(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || 0,
  );
  if (originals.length < 2)
    throw new UserError("A squash takes two or more different entries. `whytrail history` lists them.");
  return withHistory(repo, async (context, head) => {
    // With no commit to read them from again, what the originals saw in their diffs is kept too.
    const decisions = originals.flatMap((entry) => entry.decisions);
    const tests = originals.flatMap((entry) => entry.tests);
    const merged = mergedEntry(
      {
        id: newId(context.now),
        now: context.now,
        producer: NO_AGENT,
        branch: context.branch,
        summary: summary?.trim().split("\n")[0] || originals.map((entry) => entry.summary).join("; "),
        files: [],
        findings: { ...emptyFindings(), decisions, tests },
        reverts: [],
      },
      originals,
    );
    const sha = originals.findLast((entry) => entry.git.commit_sha)?.git.commit_sha ?? head.oid;
    const entry = redactAndLimit(withCommitSha(merged, sha), context.redactor);
    const files = new WorkTreeHistory(context);
    requestScan(repo);
    files.add(toEntryLine(entry));
    return { entry, files: files.touched };
  });
}
