import { type FoundEntry, getEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";

/** The entry that the user means by an id, the start or end of one, or a commit. */
export async function requireEntry(cwd: string, id: string): Promise<FoundEntry> {
  const detail = await getEntry(cwd, id);
  if (detail) return detail.entry;
  throw new UserError(`"${id}" names no entry, or several. \`whytrail history\` shows their ids.`);
}
