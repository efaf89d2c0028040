import { type KeptGuard, namesGuard } from "@whytrail/check";
import { extractMessage, revertedShas } from "@whytrail/extract";
import { commitMessage, findTreeFile, gitRecords } from "@whytrail/git";
import {
  type ContextEntry,
  contextRefs,
  decisionRef,
  FORGOTTEN_DIR,
  forgottenIds,
  HISTORY_DIR,
  listPending,
  lowerCaseId,
  maybeSparse,
  PLAIN_PATHSPECS,
  parseEntryLine,
  pendingCommitsAt,
  pendingTombstones,
  revisionTime,
  supersededRefs,
  type WriteContext,
} from "@whytrail/history";
import { listNotes } from "../../notes/store.ts";
import { carriedExperiments } from "../pending/standalone.ts";
import type { CheckedCommit } from "./types.ts";

/** A search that takes longer fails, and the commit then shows no conflict. */
const TIMEOUT_MS = 3000;
const DAY_SECONDS = 24 * 60 * 60;

/**
 * Those of `guards` that are in force here and now, as the history itself says. A guard file may be old, or from
 * another branch. This searches all entries, so call it only for guards that have raised a conflict. In doubt a guard is
 * left out: a supersession counts here even if it was reverted.
 */
export async function guardsInForce(
  context: WriteContext,
  { commit, own }: CheckedCommit,
  guards: KeptGuard[],
): Promise<KeptGuard[]> {
  const { repo, store } = context;
  const [tip] = commit.parents;
  if (!tip) return [];
  const pending = listPending(repo);
  const anchors = [
    ...pending.map((record) => record.commit),
    ...guards.flatMap((one) => (!one.isStored && one.commit) || []),
  ];
  const [lines, messages, behind, notes] = await Promise.all([
    searchHistory(context, commit.tree, guards),
    laterMessages(context, tip, guards),
    pendingCommitsAt(repo, store.reader, anchors, tip),
    listNotes(repo),
  ]);
  const waiting = pending.flatMap((record) => (behind.has(record.commit) ? record.lines : []));
  const latest = new Map<string, ContextEntry>();
  for (const entry of [...lines, ...waiting, ...carriedExperiments(repo)].flatMap(
    (line) => parseEntryLine(line.trim()) ?? [],
  )) {
    const other = latest.get(lowerCaseId(entry));
    if (!other || revisionTime(other) <= revisionTime(entry)) latest.set(lowerCaseId(entry), entry);
  }
  const entries = [...latest.values(), ...(own ? [own] : [])];
  const ownFindings = extractMessage(commitMessage(commit));
  const replaced = [
    ...entries.flatMap((entry) => [
      ...supersededRefs(entry),
      ...(entry.reverts ?? []),
      ...contextRefs(entry),
    ]),
    ...notes.flatMap(({ findings }) => findings.supersedes),
    ...messages.flatMap((message) => [...revertedShas(message), ...extractMessage(message).supersedes]),
    ...ownFindings.supersedes,
  ];
  const ownTitles = new Set([...ownFindings.decisions, ...(own?.decisions ?? [])].map(({ title }) => title));
  const forgotten = new Set([
    ...Array.from(forgottenIds(repo), (id) => `${id}.json`),
    ...pendingTombstones(pending),
  ]);
  const kept: KeptGuard[] = [];
  for (const guard of guards) {
    const id = guard.context_id.toLowerCase();
    const entry = latest.get(id);
    const current = entry?.decisions.find((decision) => decisionRef(guard.context_id, decision) === guard.id);
    // The index may know more of an entry than is stored, from its commit's message.
    const isHere = entry
      ? current || revisionTime(entry) === guard.revised
      : behind.has(guard.commit ?? "") && !guard.isStored;
    const isReplaced =
      replaced.some((reference) => namesGuard(reference, guard)) ||
      messages.some((message) => message.startsWith(`Revert "${guard.summary}"`));
    if (!isHere || isReplaced || ownTitles.has(guard.decision.title) || forgotten.has(`${id}.json`)) continue;
    if (await findTreeFile(store, commit.tree, `${FORGOTTEN_DIR}/${id}.json`)) continue;
    kept.push({ ...guard, decision: current ?? guard.decision });
  }
  return kept;
}

/** The history lines that name one of the guards' entries, or replace any entry. */
async function searchHistory({ repo }: WriteContext, tree: string, guards: KeptGuard[]): Promise<string[]> {
  const quiet = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules", "--no-textconv"];
  const words = [...new Set(guards.map(({ context_id }) => context_id)), '"supersede', '"revert'];
  const search = (where: string[]): Promise<string[]> =>
    gitRecords(
      repo.root,
      ["grep", ...quiet, "-a", "-h", "-i", "-F", "-f", "-", ...where, "--", `${HISTORY_DIR}/*.jsonl`],
      {
        input: `${words.join("\n")}\n`,
        okCodes: [1],
        env: PLAIN_PATHSPECS,
        timeoutMs: TIMEOUT_MS,
      },
    );
  const workTree = ["--untracked", "--no-exclude-standard"];
  return (await Promise.all([workTree, ...(maybeSparse(repo.root) ? [[tree]] : [])].map(search))).flat();
}

/** The messages that may revert or supersede one of the guards. Not every commit has an entry. */
function laterMessages({ repo }: WriteContext, tip: string, guards: KeptGuard[]): Promise<string[]> {
  const oldest = Math.min(...guards.map(({ created }) => Date.parse(created) || 0));
  const since = Math.max(Math.floor(oldest / 1000) - DAY_SECONDS, 0);
  const filter = [`--max-age=${since}`, "-F", "-i", "--grep=revert", "--grep=supersede", "--grep=取代"];
  return gitRecords(repo.root, ["log", "-z", "--no-show-signature", ...filter, "--format=%B", tip, "--"], {
    timeoutMs: TIMEOUT_MS,
  });
}
