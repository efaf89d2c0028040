import { type Commit, commitMessage, type Repo } from "@whytrail/git";
import { idOf, isOurs, isUuidV7, readTrailers, stableId } from "@whytrail/history";
import { isAdrEntry } from "../adr/identity.ts";
import { everyRevision, forgottenIds } from "../stored.ts";
import { authorDate } from "./entry.ts";
import { forgottenCommits } from "./forgotten.ts";

/** Which commits have an entry, and which ids are taken. */
export interface Ledger {
  /** The id of each commit's entry. */
  described: Map<string, string>;
  taken: Set<string>;
  forgotten: Set<string>;
  /** SHAs, whole or short, that forgotten entries described. */
  forgottenCommits: string[];
  /** By id, the commit of each imported entry that HEAD does not reach. */
  astray: Map<string, string>;
}

/** A slice would keep its whole line in memory. */
const copy = (text: string): string => Buffer.from(text).toString();

export async function readLedger(repo: Repo, linked: ReadonlyMap<string, string[]>): Promise<Ledger> {
  const forgotten = forgottenIds(repo);
  const [described, astray] = [new Map<string, string>(), new Map<string, string>()];
  const taken = new Set<string>();
  // A decision record points at the commit that added it, and does not describe that commit.
  const records = new Set<string>();
  const placed = new Set<string>();
  for await (const { entry } of everyRevision(repo)) {
    const [id, sha] = [copy(idOf(entry)), isOurs(entry) && entry.git.commit_sha];
    taken.add(id);
    if (isAdrEntry(entry)) records.add(id);
    if (!sha || forgotten.has(id)) continue;
    if (linked.get(sha)?.includes(id)) {
      if (entry.revised_at || astray.has(id)) placed.add(id);
      continue;
    }
    described.set(copy(sha), id);
    // Hooks always name a branch.
    if (!entry.git.branch) astray.set(id, copy(sha));
  }
  for (const id of placed) astray.delete(id);
  for (const [sha, ids] of linked) {
    const id = ids.find((other) => !records.has(other) && !astray.has(other));
    if (id) described.set(sha, id);
  }
  return { described, taken, forgotten, forgottenCommits: await forgottenCommits(repo, forgotten), astray };
}

const ownId = (commit: Commit): string => stableId(commit.oid, authorDate(commit));

/** The id that the commit's trailer names, unless an earlier commit has it; else one derived from the commit. */
export function idFor(ledger: Ledger, commit: Commit): string {
  const named = readTrailers(commitMessage(commit)).ids.findLast(isUuidV7);
  return ledger.described.get(commit.oid) ?? (named && !ledger.taken.has(named) ? named : ownId(commit));
}

export function isForgotten({ forgotten, forgottenCommits: commits }: Ledger, commit: Commit): boolean {
  if (forgotten.size === 0) return false;
  if (commits.some((sha) => commit.oid.startsWith(sha))) return true;
  return [ownId(commit), ...readTrailers(commitMessage(commit)).ids].some((id) => forgotten.has(id));
}
