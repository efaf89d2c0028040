import { findRunId, type RunHome, type RunState, recordRun } from "@whytrail/engine";
import {
  currentReview,
  type ReviewStatus,
  reviewKind,
  reviewResultSchema,
  reviewStatus,
} from "@whytrail/review";
import { loadKind } from "@whytrail/run-kinds";
import { UserError } from "@whytrail/system";
import { count, tell } from "../output.ts";
import { followRun } from "../runs/follow.ts";
import { reportRun } from "../runs/report.ts";

export interface ReportOptions {
  debug?: boolean;
  json?: boolean;
  record?: boolean;
}

const REPAIRS = {
  state: "The review's state was damaged, and has been rebuilt.",
  summary: "summary.md was damaged or missing, and has been rebuilt.",
};

export function findReview(home: RunHome, id: string | undefined): ReviewStatus | undefined {
  const found = id === undefined ? currentReview(home) : reviewStatus(home, findRunId(home, id));
  for (const file of found?.repaired ?? []) tell(REPAIRS[file]);
  return found;
}

export const NO_REVIEW = 'There is no review here. Start one: whytrail review start "<topic>"';

export function requireReview(home: RunHome, id: string | undefined): ReviewStatus {
  const found = findReview(home, id);
  if (!found) throw new UserError(NO_REVIEW);
  return found;
}

export async function followReview(home: RunHome, id: string, options: ReportOptions): Promise<void> {
  await reportReview(home, await followRun(home, id, { verbose: options.debug }), options);
}

export async function reportReview(
  home: RunHome,
  state: RunState,
  { json, record }: ReportOptions,
): Promise<void> {
  await reportRun(home, state, { json });
  if (state.status === "finished" && record) {
    const result = reviewResultSchema.parse(state.result);
    if (state.recorded_at || (result.recorded && reviewKind.notes(result).length === 0))
      return tell("What was agreed has been recorded before, so no note was added.");
    if ((result.consensus || result.consensus_items.length > 0) && reviewKind.notes(result).length === 0)
      return tell("The review holds no decision, so no note was added.");
    const notes = await recordRun(home, state.id, loadKind);
    tell(`Recorded ${count(notes.length, "note")}, which the next commit archives.`);
  } else if (state.status === "finished") {
    const hasDecisions = reviewKind.notes(reviewResultSchema.parse(state.result)).length > 0;
    if (hasDecisions && !state.recorded_at && !json)
      tell(`Nothing is recorded yet. \`whytrail runs record ${state.id}\` keeps its decisions.`);
  } else {
    tell(
      "`whytrail review continue` goes on, and `whytrail review end` writes the document from what was agreed.",
    );
  }
}
