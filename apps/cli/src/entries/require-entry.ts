import { storeSuperseded } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { type FoundEntry, getEntry } from "@whytrail/search";
import { shortId } from "@whytrail/search/answer";
import { printable, UserError } from "@whytrail/system";

/** The entry that the user means by an id, the start or end of one, or a commit that has only that entry. */
export async function requireEntry(cwd: string, id: string): Promise<FoundEntry> {
  const detail = await getEntry(cwd, id, { partial: true });
  if (!detail)
    throw new UserError(`"${id}" names no entry, or several. \`whytrail history\` shows their ids.`);
  const { entry, sameCommit } = detail;
  if (sameCommit.length === 0 || isPartOfId(entry, id)) return entry;
  const choices = [entry, ...sameCommit].map((one) => `  ${shortId(one.context_id)}  ${one.summary}`);
  throw new UserError(
    printable([`Commit ${id} has several entries. Give the id of one:`, ...choices].join("\n")),
  );
}

/**
 * A commit's SHA is replaced by its entry's id, and the entry is stored, so that the id outlives a rebase. Anything else
 * stays as it was typed.
 */
export async function lastingReference(repo: Repo, typed: string): Promise<string> {
  // A note must not wait for a long history, nor be lost to an index that cannot be opened.
  const entry = (await getEntry(repo.root, typed, { partial: true }).catch(() => undefined))?.entry;
  if (!entry) return typed;
  const id = isPartOfId(entry, typed) ? typed : (await requireEntry(repo.root, typed)).context_id;
  await storeSuperseded(repo, entry);
  return id;
}

function isPartOfId({ context_id }: FoundEntry, typed: string): boolean {
  const [id, part] = [context_id.toLowerCase(), typed.trim().toLowerCase()];
  return id.startsWith(part) || id.endsWith(part);
}
