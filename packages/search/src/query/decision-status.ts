import {
  type ContextEntry,
  type Decision,
  decisionKey,
  decisionRef,
  isStated,
  type NormalEntry,
} from "@whytrail/history";
import type { Db } from "../db/open.ts";
import { doubtFinder, needsReview } from "../standing/doubts.ts";
import type { DecisionStatus, EntryStatus, FoundDecision, ReplacingDecision } from "../types.ts";

interface Row {
  /** Null for a link that replaces the whole entry. */
  key: string | null;
  status: DecisionStatus | null;
  successorKey: string | null;
  json: string | null;
  sha: string | null;
}

/** Gives the decisions of the entry in row `id` their refs, their statuses and what replaced them. */
export function decisionLoader(
  db: Db,
): (id: number, entry: ContextEntry, status: EntryStatus) => FoundDecision[] {
  const own = db.$client.prepare<[number], Row>(`select replaced.key, replaced.status, successorKey, json, sha
    from replaced left join entries on entries.id = successor left join versions on versions.id = version
    where replaced.entry = ?`);
  const whole = db.$client.prepare<
    [number],
    Row
  >(`select null as key, null as status, null as successorKey, json, sha
    from links join entries on entries.id = links.entry join versions on versions.id = version
    where target = ? and kind != 'squashes'`);
  const findDoubts = doubtFinder(db);
  return (id, { context_id, decisions }, status) => {
    if (decisions.length === 0) return [];
    const rows = own.all(id);
    const ofEntry = status === "active" ? [] : whole.all(id);
    const doubts = status === "active" ? findDoubts(id) : [];
    const stated = decisions.filter(isStated).length;
    return decisions.map((decision) => {
      const key = decisionKey(decision);
      const causes = rows.filter((row) => row.key === key);
      const replacements = (causes.length > 0 ? causes : ofEntry).flatMap(replacementIn);
      const review = causes.length === 0 && needsReview(doubts.filter((doubt) => doubt.key === key));
      return {
        ...decision,
        id: `${context_id}.${key}`,
        status: status === "reverted" ? status : (causes[0]?.status ?? status),
        ...(review && { needs_review: review }),
        replaced_by: replacements.map((one) => one.id),
        ...(replacements.length > 0 && { replacements }),
        ...(stated > 1 && isStated(decision) && { one_of: stated }),
      };
    });
  };
}

function replacementIn({ json, sha, successorKey }: Row): ReplacingDecision[] {
  if (!json) return [];
  const { context_id, summary, decisions } = (JSON.parse(json) as NormalEntry).entry;
  const decision: Decision | undefined = decisions.find((one) => decisionKey(one) === successorKey);
  const id = decision ? decisionRef(context_id, decision) : context_id;
  return [{ id, context_id, title: decision?.title ?? summary, ...(sha && { commit: sha }) }];
}
