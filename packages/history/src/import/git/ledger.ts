import { type Commit, commitMessage, type Repo } from "@whytrail/git";
import { idOf, isOurs } from "../../store/record.ts";
import { readTrailers } from "../../store/trailers.ts";
import { isAdrEntry } from "../adr/identity.ts";
import { isUuidV7, stableId } from "../ids.ts";
import { everyRevision, forgottenIds } from "../stored.ts";
import { authorDate } from "./entry.ts";

/** Which commits have an entry, and which ids are taken. */
export interface Ledger {
  /** The id of each commit's entry. */
  described: Map<string, string>;
  taken: Set<string>;
  forgotten: Set<string>;
}

export async function readLedger(repo: Repo, linked: ReadonlyMap<string, string[]>): Promise<Ledger> {
  const ledger: Ledger = { described: new Map(), taken: new Set(), forgotten: forgottenIds(repo) };
  // A decision record points at the commit that added it, and does not describe that commit.
  const records = new Set<string>();
  for await (const { entry } of everyRevision(repo)) {
    // A copy, since a slice would keep the whole line in memory.
    const id = Buffer.from(idOf(entry)).toString();
    ledger.taken.add(id);
    if (isAdrEntry(entry)) records.add(id);
    else if (isOurs(entry) && entry.git.commit_sha) ledger.described.set(entry.git.commit_sha, id);
  }
  for (const [sha, ids] of linked) {
    const id = ids.find((other) => !records.has(other));
    if (id) ledger.described.set(sha, id);
  }
  return ledger;
}

const ownId = (commit: Commit): string => stableId(commit.oid, authorDate(commit));

/** The id that the commit's trailer names, unless an earlier commit has it; else one derived from the commit. */
export function idFor(ledger: Ledger, commit: Commit): string {
  const named = readTrailers(commitMessage(commit)).ids.findLast(isUuidV7);
  return ledger.described.get(commit.oid) ?? (named && !ledger.taken.has(named) ? named : ownId(commit));
}

export function isForgotten({ forgotten }: Ledger, commit: Commit): boolean {
  if (forgotten.size === 0) return false;
  return [ownId(commit), ...readTrailers(commitMessage(commit)).ids].some((id) => forgotten.has(id));
}
