import { withHistory } from "@whytrail/capture";
import { redactAndLimit, revisedEntry } from "@whytrail/entry-builder";
import { emptyFindings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import { withCommitSha } from "@whytrail/history";
import { ArchiveWriter } from "../archive.ts";
import { importCommits } from "../git/import.ts";
import { readImportLedger } from "../git/ledger.ts";
import { isStoredAs } from "../stored.ts";
import type { ImportOptions } from "../types.ts";
import { type PlannedCommit, storedEntriesOf } from "./plan.ts";
import { fromParts, newParts, partsOf, reasonTexts } from "./reasons.ts";

/** Writes a plan's reasons as new revisions. The history is read again, since it may have changed during the question. */
export function storeConversationImport(
  repo: Repo,
  planned: readonly PlannedCommit[],
  options: ImportOptions,
): Promise<{ revised: number; files: string[] }> {
  return withHistory(repo, async (context) => {
    const gaining = planned.filter((plan) => partsOf(plan).length > 0).reverse();
    const all = gaining.map(({ commit }) => commit);
    const ledger = await readImportLedger(repo, await options.linkedEntries());
    const made = await importCommits(context, ledger, { all, elsewhere: new Set() }, options.onProgress);
    const stored = await storedEntriesOf(repo, ledger, all);
    const archive = new ArchiveWriter(context, "conversations");
    let revised = 0;
    for (const plan of gaining) {
      const earlier = stored.get(plan.commit);
      if (!earlier) continue;
      const more = fromParts(newParts(partsOf(plan), partsOf(earlier.entry).flatMap(reasonTexts)));
      if (partsOf(more).length === 0) continue;
      const next = revisedEntry(earlier.entry, { ...emptyFindings(), ...more }, context.now);
      const entry = redactAndLimit(
        { ...earlier.extras, ...withCommitSha(next, plan.commit) },
        context.redactor,
      );
      if (isStoredAs(entry, earlier)) continue;
      archive.add(entry);
      revised++;
    }
    archive.flush();
    return { revised, files: [...made.files, ...archive.written] };
  });
}
