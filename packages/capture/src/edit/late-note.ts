import { existsSync } from "node:fs";
import { join } from "node:path";
import { idFromCommit, joinFindings, revisedEntry } from "@whytrail/entry-builder";
import { type Commit, commitMessage, findTreeFile, git, type Repo } from "@whytrail/git";
import {
  type ContextEntry,
  entryIdsOnLines,
  FORGOTTEN_DIR,
  jsonByteLength,
  MAX_ENTRY_BYTES,
  newId,
  pendingFolder,
  readTrailers,
  redactEntry,
  toEntryLine,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { noteFindings } from "../notes/text/parse.ts";
import type { Note, NoteInput } from "../notes/types.ts";
import { findCommit, parentTreeOf } from "../seal/git/commits.ts";
import { entryFromGit } from "../seal/pending/entry-from-git.ts";
import { pendingName } from "../seal/pending/records.ts";
import { addPendingEntry } from "../seal/pending/unrecorded-commits.ts";
import { historyDelta } from "../seal/plan/history-delta.ts";
import { withHistory } from "./with-history.ts";

/** Finds an entry by its id or its commit, with whatever another tool wrote beside the schema's fields. */
export type EntryFinder = (
  idOrCommit: string,
) => Promise<{ entry: ContextEntry; extras?: object | undefined } | undefined>;

/** Adds reasons learned later to a commit's entry, as a new revision that waits as pending. */
export function addLateNote(
  repo: Repo,
  revision: string,
  notes: Note | NoteInput | readonly NoteInput[],
  find: EntryFinder,
): Promise<{ commit: string; entry: ContextEntry }> {
  return withHistory(repo, async (context, head) => {
    const commit = await requireCommit(context, revision);
    const findings = joinFindings(
      [notes]
        .flat()
        .map((note) => ("findings" in note ? note.findings : noteFindings(note, context.redactor))),
    );
    const named = readTrailers(commitMessage(commit)).ids.at(-1);
    const found = (await find(commit.oid)) ?? (named ? await find(named) : undefined);
    const earlier =
      found?.entry ?? (await entryFromGit(context, commit, await idToStore(context, commit, head)));
    const revised = withCommitSha(revisedEntry(earlier, findings, context.now), commit.oid);
    if (jsonByteLength([revised.decisions, revised.bugs, revised.tests]) > MAX_ENTRY_BYTES) {
      throw new UserError(
        "An entry holds 256 KB of text at most, and this note would pass that. Shorten it.",
      );
    }
    const entry = redactEntry({ ...found?.extras, ...revised }, context.redactor);
    // Tied to its commit, so that it follows an amend or a rebase of that.
    const name = pendingName(context.now, commit.oid);
    pendingFolder.save(repo, { name, commit: commit.oid, lines: [toEntryLine(entry)] });
    return { commit: commit.oid, entry };
  });
}

/**
 * Stores the entry that a note is about to supersede, if it was only read from git. Its id comes from its commit's SHA
 * until then, so a rebase would leave the note naming nothing.
 */
export async function storeSuperseded(
  repo: Repo,
  { origin, git: { commit_sha } }: Pick<ContextEntry, "git"> & { origin: string },
): Promise<void> {
  if (origin === "git-log" && commit_sha) await addLateNote(repo, commit_sha, [], async () => undefined);
}

/** For the entry of a commit that has none stored: the id that search shows for it. */
async function idToStore({ repo, store, now }: WriteContext, commit: Commit, head: Commit): Promise<string> {
  const shown = idFromCommit(commit);
  // A tombstone would hide the note too.
  const tombstone = `${FORGOTTEN_DIR}/${shown}.json`;
  const isForgotten =
    existsSync(join(repo.root, tombstone)) || (await findTreeFile(store, head.tree, tombstone));
  return isForgotten ? newId(now) : shown;
}

/** Makes pending entries, from their messages and diffs, for commits whose hook did not. */
export function addMissedEntries(repo: Repo, commits: readonly string[]): Promise<void> {
  return withHistory(repo, async (context, head) => {
    for (const oid of commits) {
      const commit = await requireCommit(context, oid);
      const { added } = await historyDelta(
        context.store,
        await parentTreeOf(context.store, commit),
        commit.tree,
      );
      const named = readTrailers(commitMessage(commit)).ids;
      // It may hold its entry, which the work tree lacked until just now.
      if (!entryIdsOnLines(added).some((id) => named.includes(id)))
        await addPendingEntry(context, commit, head.oid);
    }
  });
}

async function requireCommit({ repo, store }: WriteContext, revision: string): Promise<Commit> {
  const args = ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`];
  const commit = await findCommit(store, await git(repo.root, args, { okCodes: [1, 128] }));
  if (commit) return commit;
  throw new UserError(`"${revision}" is not a commit. \`git log\` lists them.`);
}
