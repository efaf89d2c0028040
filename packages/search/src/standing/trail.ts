import { hasCause, hasReason } from "@whytrail/history";
import { mayHold, standingOf } from "../answer/standing.ts";
import { resolveReversals } from "../build/links/relate-entries.ts";
import { askForCommits } from "../db/asked.ts";
import type { Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { loadEntries } from "../query/load.ts";
import { referenceFinder } from "../query/references.ts";
import type { FoundDecision, FoundEntry, TrailStep } from "../types.ts";

interface Place {
  entry: FoundEntry;
  decision?: FoundDecision | undefined;
}

/** What replaced a decision, what replaced that, and so on to the end. Without a decision, the entry's. */
export function followTrail(db: Db, state: IndexState, start: Place): TrailStep[] {
  if (mayHold(standingOf(start.entry, start.decision)) && successorsOf(start).length === 0) return [];
  const find = referenceFinder(db);
  const reverts = db.$client.prepare<number[]>("select 1 from links where entry = ? and kind = 'reverts'");
  const steps: TrailStep[] = [];
  // Entries from another tool may replace each other in a ring, and two branches may meet again.
  const seen = new Set([refOf(start)]);
  const places = [start];
  for (const before of places) {
    if (state.unread > 0 && before.entry.status === "reverted") askForReverts(db, before.entry);
    for (const ref of successorsOf(before)) {
      const rows = find(ref).slice(0, 1);
      const [entry] = loadEntries(db, state, rows);
      if (!entry) continue;
      const place = { entry, decision: entry.decisions.find(({ id }) => id === ref) ?? onlyDecision(entry) };
      if (seen.has(refOf(place))) continue;
      seen.add(refOf(place));
      places.push(place);
      const wasReverted = standingOf(before.entry, before.decision) === "reverted";
      steps.push(toStep(place, wasReverted && reverts.get(...rows) !== undefined));
    }
  }
  return steps;
}

/** In a long history, a revert counts before its commit is read, but is no entry that a trail could name. */
function askForReverts(db: Db, { git }: FoundEntry): void {
  const reverts = resolveReversals(db).filter(({ targets }) =>
    targets.some(({ sha }) => sha === git.commit_sha),
  );
  askForCommits(
    db,
    reverts.map(({ sha }) => sha),
  );
}

const successorsOf = ({ entry, decision }: Place): string[] => (decision ?? entry).replaced_by;

const refOf = ({ entry, decision }: Place): string => decision?.id ?? entry.context_id;

function onlyDecision({ decisions }: FoundEntry): FoundDecision | undefined {
  const [only, another] = decisions.filter(hasReason);
  return another ? undefined : only;
}

function toStep(place: Place, is_revert: boolean): TrailStep {
  const { entry, decision } = place;
  const finding = decision ?? entry.bugs.find(hasCause);
  const reason = finding && ("title" in finding ? finding.rationale : finding.root_cause);
  return {
    id: refOf(place),
    context_id: entry.context_id,
    title: decision?.title || entry.summary,
    ...(reason && { reason, ...(finding.source && { source: finding.source }) }),
    ...(entry.git.commit_sha && { commit: entry.git.commit_sha }),
    created_at: entry.created_at,
    is_revert,
    standing: standingOf(entry, decision),
  };
}
