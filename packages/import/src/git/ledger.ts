import { idFromCommit, lastingId } from "@whytrail/entry-builder";
import { type Commit, commitMessage, type Repo } from "@whytrail/git";
import {
  ForgottenText,
  forgottenCommits,
  forgottenIds,
  isAdrEntry,
  isOwnEntry,
  isUuidV7,
  lowerCaseId,
  readFingerprints,
  readTrailers,
} from "@whytrail/history";
import { everyRevision } from "../stored.ts";

/** Which commits have an entry, and which ids are taken. */
export interface ImportLedger {
  /** The id of each commit's entry. */
  entryIdByCommit: Map<string, string>;
  taken: Set<string>;
  forgotten: Set<string>;
  /** SHAs, whole or short, that forgotten entries described. */
  forgottenCommits: string[];
  forgottenText: ForgottenText;
  /** By id, the commit of each imported entry that HEAD does not reach. */
  unreachable: Map<string, string>;
}

/** A real copy, since V8 keeps the whole line in memory for as long as a slice of it lives. */
const copy = (text: string): string => Buffer.from(text).toString();

export async function readImportLedger(
  repo: Repo,
  linked: ReadonlyMap<string, string[]>,
): Promise<ImportLedger> {
  const forgotten = forgottenIds(repo);
  const [entryIdByCommit, unreachable] = [new Map<string, string>(), new Map<string, string>()];
  const taken = new Set<string>();
  // A decision record points at the commit that added it, and does not describe that commit.
  const adrIds = new Set<string>();
  const relinked = new Set<string>();
  for await (const { entry } of everyRevision(repo)) {
    const [id, sha] = [copy(lowerCaseId(entry)), isOwnEntry(entry) && entry.git.commit_sha];
    taken.add(id);
    if (isAdrEntry(entry)) adrIds.add(id);
    if (!sha || forgotten.has(id)) continue;
    if (linked.get(sha)?.includes(id)) {
      if (entry.revised_at || unreachable.has(id)) relinked.add(id);
      continue;
    }
    entryIdByCommit.set(copy(sha), id);
    // Only an imported entry has no branch.
    if (!entry.git.branch) unreachable.set(id, copy(sha));
  }
  for (const id of relinked) unreachable.delete(id);
  for (const [sha, ids] of linked) {
    const id = ids.find((other) => !adrIds.has(other) && !unreachable.has(other));
    if (id) entryIdByCommit.set(sha, id);
  }
  return {
    entryIdByCommit,
    taken,
    forgotten,
    forgottenCommits: (await forgottenCommits(repo, forgotten)).map(({ commit }) => commit),
    forgottenText: new ForgottenText(await readFingerprints(repo, forgotten)),
    unreachable,
  };
}

/** The id that the commit's trailer names, unless an earlier commit has it; else one derived from the commit. */
export function chooseEntryId(ledger: ImportLedger, commit: Commit): string {
  const named = readTrailers(commitMessage(commit)).ids.findLast(isUuidV7);
  return (
    ledger.entryIdByCommit.get(commit.oid) ??
    (named && !ledger.taken.has(named) ? named : idFromCommit(commit))
  );
}

export function isCommitForgotten(
  { forgotten, forgottenCommits: commits, forgottenText }: ImportLedger,
  commit: Commit,
): boolean {
  if (forgotten.size === 0) return false;
  if (commits.some((sha) => commit.oid.startsWith(sha))) return true;
  const message = commitMessage(commit);
  if (forgottenText.remove(message) !== message) return true;
  return [idFromCommit(commit), lastingId(commit), ...readTrailers(message).ids].some((id) =>
    forgotten.has(id),
  );
}
