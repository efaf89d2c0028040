import { existsSync } from "node:fs";
import {
  appendEvent,
  eventLogPath,
  foldEvents,
  hasRun,
  type NewEvent,
  RUN_FORMAT,
  type RunHome,
  type RunState,
  readAs,
  readEvents,
  readOwner,
  readRun,
  runPath,
  runStatePath,
  stateSchema,
  withRunLock,
  writeRunState,
} from "@whytrail/engine";
import { isAlive, renameWithRetry, UserError } from "@whytrail/system";
import { reviewKind } from "../kind.ts";
import { newReview } from "../moves.ts";
import { buildReviewResult } from "../report/result.ts";
import { type Review, reviewInputSchema, reviewSchema } from "../schema.ts";
import { lastMove, moveName } from "./move-log.ts";
import { readSummary, writeSummary } from "./summary-file.ts";

export interface LoadedReview {
  state: RunState;
  review: Review;
  /** What was damaged, and has been rebuilt just now. */
  repaired: ("state" | "summary")[];
}

/**
 * A review is stored three times: in its log, its state file and its summary. Whichever of them is damaged is rebuilt from another.
 * With only the summary left, the usage so far is lost and the budget is the default. A damaged log is kept as
 * `events.damaged-<time>.jsonl`.
 */
export function loadReview(home: RunHome, id: string): LoadedReview {
  if (!id.startsWith("review-") || !hasRun(home, id)) {
    throw new UserError(`There is no review ${id} here. \`whytrail runs list\` shows them.`);
  }
  return withRunLock(home, id, () => {
    const events = readEvents(home, id);
    const stored = readAs(stateSchema, runStatePath(home, id));
    const [logged, summarised] = [lastMove(events), readSummary(home, id)];
    const [latest] = [logged, reviewSchema.safeParse(stored?.progress).data, summarised]
      .flatMap((review) => review ?? [])
      .sort((a, b) => b.moves - a.moves);
    const review = latest ?? newReview(reviewInputSchema.parse(readRun(home, id).input));
    const owner = readOwner(home, id);
    const isRunning = (stored ?? foldEvents(events))?.status === "running" && owner && isAlive(owner);
    const repaired: LoadedReview["repaired"] = [];
    if (isRunning) return { state: readRun(home, id), review, repaired };
    const isLogLost = events[0]?.type !== "created" || (logged?.moves ?? 0) < review.moves;
    if (isLogLost) rewriteLog(home, id, review, stored);
    const rebuilt = (isLogLost || !stored) && foldEvents(readEvents(home, id));
    if (rebuilt) {
      writeRunState(home, { ...rebuilt, progress: review });
      repaired.push("state");
    }
    if (summarised?.moves !== review.moves) {
      writeSummary(home, id, review);
      repaired.push("summary");
    }
    return { state: readRun(home, id), review, repaired };
  });
}

function rewriteLog(home: RunHome, id: string, review: Review, stored: RunState | undefined): void {
  if (existsSync(eventLogPath(home, id))) {
    renameWithRetry(eventLogPath(home, id), runPath(home, id, `events.damaged-${Date.now()}.jsonl`));
  }
  const { input, outcome, next, moves } = review;
  const {
    title = input.topic.replace(/\s+/g, " ").slice(0, 200),
    cwd = home.cwd,
    budget = reviewKind.budget,
    usage,
  } = stored ?? {};
  const events: NewEvent[] = [
    { type: "created", version: RUN_FORMAT, id, kind: "review", title, cwd, input, budget },
    { type: "step", name: moveName(moves), value: review, usage },
  ];
  if (stored?.status === "cancelled") events.push({ type: "stopped", status: "cancelled" });
  else if (outcome && next === "nothing") {
    const result = buildReviewResult(review, outcome, { home, id });
    events.push({ type: "stopped", status: "finished", result });
  } else
    events.push({ type: "stopped", status: "failed", error: "Its log was damaged, and has been rebuilt." });
  if (stored?.recorded_at) events.push({ type: "recorded" });
  for (const event of events) appendEvent(home, id, event);
}
