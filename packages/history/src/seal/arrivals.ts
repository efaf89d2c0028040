import { ancestorsAmong, gitRecords, type Repo } from "@whytrail/git";
import { listPending } from "../store/pending.ts";
import { entryOf, idOf } from "../store/record.ts";
import { readTrailers } from "../store/trailers.ts";
import type { SealContext } from "./context.ts";
import { isAbout } from "./gather.ts";
import { followPending } from "./rebase-pending.ts";

/** How far back a commit that was made without the hooks is noticed. */
const COMMITS_READ = 300;

export interface Logged {
  oid: string;
  message: string;
}

export async function recentMessages(repo: Repo, from: string): Promise<Logged[]> {
  const log = [
    "log",
    "-z",
    `-${COMMITS_READ}`,
    "--no-merges",
    "--no-show-signature",
    "--format=%H %B",
    from,
    "--",
  ];
  return (await gitRecords(repo.root, log)).map((record) => {
    const space = record.indexOf(" ");
    return { oid: record.slice(0, space), message: record.slice(space + 1) };
  });
}

/** A host's squash or rebase runs no hook. Pending entries follow their commit to the one whose message names them. */
export async function followArrivals(
  scope: Pick<SealContext, "repo" | "store" | "redactor">,
  tip: string,
  recent: readonly Logged[],
): Promise<void> {
  const records = listPending(scope.repo);
  const commits = records.map((record) => record.commit);
  // A commit with a record of its own was made here, by a pick or from a copied message.
  const arrived = records.length > 0 ? recent.filter(({ oid }) => !commits.includes(oid)) : [];
  const namedBy = new Map(
    arrived.flatMap(({ oid, message }) => readTrailers(message).ids.map((id) => [id, oid])),
  );
  const moves = records.flatMap(({ commit, lines }) => {
    const own = lines.filter((line) => isAbout(line, commit)).flatMap((line) => entryOf(line) ?? []);
    const target = own.map((entry) => namedBy.get(idOf(entry))).find(Boolean);
    return target ? [[commit, target] as const] : [];
  });
  const behind = await ancestorsAmong(
    scope.repo.root,
    scope.store.reader,
    moves.map(([commit]) => commit),
    tip,
  );
  const newIds = new Map(moves.filter(([commit]) => !behind.has(commit)));
  if (newIds.size > 0) followPending(scope, newIds);
}
