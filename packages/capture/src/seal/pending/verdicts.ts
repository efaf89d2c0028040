import type { Repo } from "@whytrail/git";
import {
  canHoldVerdicts,
  formatVerdict,
  type HistoryDraft,
  type LocalVerdict,
  localVerdicts,
  parseVerdict,
  redactVerdict,
  VERDICTS_DIR,
  type WriteContext,
} from "@whytrail/history";

/** How long a branch's commit takes a verdict again after the one that held it was dropped. */
const KEPT_MS = 30 * 24 * 3600 * 1000;

/** Adds this clone's verdicts that the draft lacks. Returns the records to save once the commit is made. */
export async function carryVerdicts(context: WriteContext, draft: HistoryDraft): Promise<LocalVerdict[]> {
  const { repo, branch, redactor } = context;
  const due = localVerdicts.read(repo).records.filter(({ carriedOn = branch }) => carriedOn === branch);
  if (due.length === 0 || context.configError || !canHoldVerdicts(repo)) return [];
  const carried: LocalVerdict[] = [];
  for (const record of due) {
    const verdict = parseVerdict(record.name, record.text);
    if (!verdict) continue;
    const file = `${VERDICTS_DIR}/${verdict.id}.json`;
    const isHeld = await draft.file(file);
    if (!isHeld) {
      // The project may have denied more since the verdict was given.
      await draft.write(file, Buffer.from(formatVerdict(redactVerdict(verdict, redactor))));
    }
    if (record.carriedOn === undefined) carried.push({ ...record, carriedOn: branch });
  }
  return carried;
}

export function markVerdictsCarried(repo: Repo, carried: readonly LocalVerdict[]): void {
  if (carried.length === 0) return;
  for (const { name, text, carriedOn } of localVerdicts.read(repo).records) {
    const age = Date.now() - Date.parse(parseVerdict(name, text)?.at ?? "");
    if (carriedOn !== undefined && age > KEPT_MS) localVerdicts.remove(repo, name);
  }
  for (const record of carried) localVerdicts.save(repo, record);
}
