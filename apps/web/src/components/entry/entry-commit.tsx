import { cache } from "react";
import { attempt } from "@/lib/attempt.ts";
import { findEntryDetail } from "@/lib/entries.ts";
import { shortSha } from "@/lib/format.ts";
import { repoToRead } from "@/lib/repo.ts";

const findCommit = cache(async (id: string) => {
  const { value } = await attempt(async () => findEntryDetail((await repoToRead()).root, id));
  return value?.entry.git.commit_sha;
});

/** The short SHA of an entry's commit. An id looks like a SHA, and git refuses it, so one never stands alone. */
export async function EntryCommit({ id, otherwise = "" }: { id: string; otherwise?: string }) {
  const sha = await findCommit(id);
  return sha ? shortSha(sha) : otherwise;
}
