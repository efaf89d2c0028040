import { splitRef } from "@whytrail/history";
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

function isPartOfId({ context_id }: FoundEntry, typed: string): boolean {
  const [id, part] = [context_id.toLowerCase(), splitRef(typed).id.toLowerCase()];
  return id.startsWith(part) || id.endsWith(part);
}
