import type { Repo } from "@whytrail/git";
import {
  type ConflictIdentity,
  canHoldVerdicts,
  conflictFingerprint,
  formatVerdict,
  linesFingerprint,
  localVerdicts,
  MAX_VERDICT_BYTES,
  newId,
  projectRedactor,
  readVerdicts,
  redactVerdict,
  VERDICTS_DIR,
  type Verdict,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { requireInitialised } from "../notes/storage/folders.ts";
import { keepStandIns } from "./standalone-entry.ts";

const MAX_REASON = 2000;

/** Takes effect at once, and goes with the next commit. Neither the work tree nor the index is touched. */
export async function addVerdict(repo: Repo, ruling: Omit<Verdict, "id" | "at">): Promise<Verdict> {
  await requireInitialised(repo);
  if (!canHoldVerdicts(repo))
    throw new UserError(
      `${VERDICTS_DIR}, or a folder above it, is a symbolic link or a file. Remove it first.`,
    );
  if ((ruling.reason?.length ?? 0) > MAX_REASON)
    throw new UserError(`A reason can have ${MAX_REASON} characters at most.`);
  const now = new Date();
  const given = { ...ruling, id: newId(now), at: now.toISOString(), reason: ruling.reason?.trim() };
  const verdict = redactVerdict(given, projectRedactor(repo));
  const text = formatVerdict(verdict);
  if (Buffer.byteLength(text) > MAX_VERDICT_BYTES) throw new UserError("That is too much for one verdict.");
  await keepStandIns(repo, [verdict.decision]);
  localVerdicts.save(repo, { name: verdict.id, text });
  return verdict;
}

/** "Not a conflict". Dismissing it again changes nothing. */
export async function dismissConflict(
  repo: Repo,
  conflict: ConflictIdentity & { decision_id: string },
  reason?: string,
): Promise<Verdict> {
  const print = conflictFingerprint(conflict);
  const { inForce } = readVerdicts(repo);
  const earlier = inForce.find(({ verdict, covers }) => verdict === "dismissed" && covers.includes(print));
  const { decision_id: decision, path } = conflict;
  const covers = conflict.kind === "rejected" ? [print] : [print, linesFingerprint(conflict)];
  return earlier ?? addVerdict(repo, { verdict: "dismissed", decision, covers, path, reason });
}

/** Deletes those that no commit has taken. The others may be in any clone, so a new verdict takes them back. */
export async function undoVerdicts(repo: Repo, verdicts: readonly Verdict[]): Promise<void> {
  const { records } = localVerdicts.read(repo);
  const waiting = new Set(records.flatMap(({ name, carriedOn }) => (carriedOn === undefined ? name : [])));
  for (const { id } of verdicts) if (waiting.has(id)) localVerdicts.remove(repo, id);
  const left = new Set(readVerdicts(repo).inForce.map(({ id }) => id));
  const shared = verdicts.filter(({ id }) => left.has(id));
  for (const decision of new Set(shared.map((verdict) => verdict.decision))) {
    const covers = shared.flatMap((verdict) => (verdict.decision === decision ? verdict.id : []));
    await addVerdict(repo, { verdict: "undone", decision, covers });
  }
}
