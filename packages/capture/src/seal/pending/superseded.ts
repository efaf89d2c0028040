import { idFromCommit, lastingId } from "@whytrail/entry-builder";
import { extractMessage } from "@whytrail/extract";
import { ancestorsAmong, type Commit, commitMessage, git, gitRecords, loadCommit } from "@whytrail/git";
import {
  describesItsCarrier,
  forgottenIds,
  HISTORY_DIR,
  isUuidV7,
  listPending,
  PLAIN_PATHSPECS,
  readTrailers,
  splitRef,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import type { Note } from "../../notes/types.ts";
import { findCommit, parentTreeOf } from "../git/commits.ts";
import { historyDelta } from "../plan/history-delta.ts";
import { entryFromGit } from "./entry-from-git.ts";
import { addPendingLines } from "./records.ts";

/** Spares an ordinary commit a second reading of its message. */
const MAY_SUPERSEDE = /supersedes|取代/i;

/**
 * Makes pending entries of the commits that a hand-written `Supersedes:` names and that have none. Their ids come from
 * their SHAs until then, so a rebase would leave the line naming nothing. False if there were none.
 */
export async function storeNamedCommits(
  context: WriteContext,
  commit: Commit,
  notes: readonly Note[] = [],
): Promise<boolean> {
  const [message, [tip]] = [commitMessage(commit), commit.parents];
  const references = [
    ...(MAY_SUPERSEDE.test(message) ? extractMessage(message).supersedes : []),
    ...notes.flatMap(({ findings }) => findings.supersedes),
  ];
  return tip && !context.configError ? storeReferenced(context, references, tip) : false;
}

/** Like `storeNamedCommits`, for these references to entries or their decisions. */
export async function storeReferenced(
  context: WriteContext,
  references: readonly string[],
  tip: string,
): Promise<boolean> {
  let isStored = false;
  for (const reference of new Set(references.map((ref) => splitRef(ref).id))) {
    const named = await namedCommit(context, reference);
    const current = named && (await currentCopy(context, named, tip));
    if (!named || !current) continue;
    const id = idFromCommit(named);
    if (await hasEntry(context, current, id, tip)) continue;
    const entry = withCommitSha(await entryFromGit(context, current, id), current.oid);
    addPendingLines(context, current.oid, [JSON.stringify(entry)]);
    isStored = true;
  }
  return isStored;
}

/** By the start of its SHA, or by the id that is made of that. */
async function namedCommit({ store }: WriteContext, reference: string): Promise<Commit | undefined> {
  const start = isUuidV7(reference) ? reference.slice(-8) : reference;
  const object = /^[0-9a-f]{7,64}$/.test(start) ? await store.reader.read(start) : undefined;
  const commit = object?.type === "commit" ? await findCommit(store, object.oid) : undefined;
  return commit && (commit.oid.startsWith(reference) || idFromCommit(commit) === reference)
    ? commit
    : undefined;
}

/** The commit as `tip` has it. A note may have waited through a rebase. */
async function currentCopy(
  { repo, store }: WriteContext,
  commit: Commit,
  tip: string,
): Promise<Commit | undefined> {
  if ((await ancestorsAmong(repo.root, store.reader, [commit.oid], tip)).has(commit.oid)) return commit;
  const [title = ""] = commitMessage(commit).trim().split("\n", 1);
  const alike = await gitRecords(repo.root, [
    "rev-list",
    "-F",
    `--grep=${title}`,
    tip,
    `^${commit.oid}`,
    "--",
  ]);
  for (const oid of alike) {
    const copy = await loadCommit(store, oid);
    if (lastingId(copy) === lastingId(commit)) return copy;
  }
  return undefined;
}

/** A forgotten one counts. */
async function hasEntry(
  { repo, store }: WriteContext,
  commit: Commit,
  id: string,
  tip: string,
): Promise<boolean> {
  const forgotten = forgottenIds(repo);
  if (forgotten.has(id) || forgotten.has(lastingId(commit))) return true;
  if (readTrailers(commitMessage(commit)).ids.length > 0) return true;
  const isAbout = (line: string): boolean =>
    line.includes(`"context_id":"${id}"`) || line.includes(`"${commit.oid}"`);
  if (listPending(repo).some(({ lines }) => lines.some(isAbout))) return true;
  // A host's squash may have dropped the trailers.
  const { added } = await historyDelta(store, await parentTreeOf(store, commit), commit.tree);
  if (added.some(({ entry }) => entry && describesItsCarrier(entry))) return true;
  const wanted = ["-e", `"context_id":"${id}"`, "-e", `"commit_sha":"${commit.oid}"`];
  const grep = [
    "grep",
    "-l",
    "-F",
    "--no-recurse-submodules",
    ...wanted,
    tip,
    "--",
    `${HISTORY_DIR}/*.jsonl`,
  ];
  return (await git(repo.root, grep, { okCodes: [1], env: PLAIN_PATHSPECS })) !== "";
}
