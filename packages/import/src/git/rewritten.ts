import { inheritedFindings, joinFindings, redactAndLimit } from "@whytrail/entry-builder";
import type { Repo } from "@whytrail/git";
import {
  type ContextEntry,
  lowerCaseId,
  type NormalEntry,
  nextRevision,
  supersededRefs,
  superseding,
  type WriteContext,
} from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";
import { latestRevisions } from "../stored.ts";

/**
 * Keys by which to recognise a rewritten commit. A rebase or an amend keeps the author's date, and nearly always the
 * summary or the files.
 */
function matchKeys({ created_at, summary, changes }: ContextEntry): string[] {
  const time = Date.parse(created_at);
  return [
    `${time} summary ${summary}`,
    ...(changes.files.length > 0 ? [`${time} files ${changes.files}`] : []),
  ];
}

/** Imported entries whose commits were rewritten since. Such a commit has no trailer to lead back to its entry. */
export class OrphanedEntries {
  readonly #byKey = new Map<string, NormalEntry[]>();
  readonly #left: Set<NormalEntry>;

  constructor(entries: Iterable<NormalEntry>) {
    this.#left = new Set(entries);
    for (const item of this.#left) {
      for (const key of matchKeys(item.entry))
        if (!this.#byKey.get(key)?.push(item)) this.#byKey.set(key, [item]);
    }
  }

  /** `fresh` as a new revision of the entry that its commit had before it was rewritten, if there is one. */
  adopt({ redactor, now }: WriteContext, fresh: ContextEntry): Redacted<ContextEntry> | undefined {
    const fitting = matchKeys(fresh).flatMap((key) => this.#byKey.get(key) ?? []);
    const earlier = fitting.find((item) => this.#left.has(item));
    if (!earlier) return undefined;
    this.#left.delete(earlier);
    const { context_id, git } = earlier.entry;
    const { rest_of_message, ...extras } = earlier.extras ?? {};
    const { decisions, bugs, tests, supersedes } = joinFindings([
      { ...fresh, supersedes: supersededRefs(fresh) },
      inheritedFindings(earlier.entry, false),
    ]);
    const revised = {
      ...extras,
      ...fresh,
      context_id,
      revised_at: nextRevision(earlier.entry, now),
      git: { ...fresh.git, trailers: git.trailers },
      ...{ decisions, bugs, tests, ...superseding(supersedes) },
    };
    return redactAndLimit(revised, redactor);
  }
}

/** `unreachable` comes from the ledger. An entry whose commit is in `range`, as on another branch, is no orphan. */
export async function readOrphans(
  repo: Repo,
  unreachable: ReadonlyMap<string, string>,
  range: readonly string[],
): Promise<OrphanedEntries> {
  if (unreachable.size === 0) return new OrphanedEntries([]);
  const present = new Set(range);
  const stored = await latestRevisions(repo, (entry) => unreachable.has(lowerCaseId(entry)));
  return new OrphanedEntries(
    [...stored.values()].filter(({ entry }) => !present.has(entry.git.commit_sha ?? "")),
  );
}
