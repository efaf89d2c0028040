import { resolve } from "node:path";
import {
  type Budget,
  cancelPath,
  continueRun,
  logEvents,
  type RunHome,
  type RunState,
  readArtifact,
  readOwner,
  readRecorded,
  readRun,
  requireAgents,
  startRun,
  waitForRun,
  withRunLock,
} from "@whytrail/engine";
import { BadArguments, endProcess, removeIfPresent, UserError } from "@whytrail/system";
import { reviewKind } from "./kind.ts";
import { checkOutputDir, copyArtifact } from "./report/copy.ts";
import { artifactText } from "./report/documents.ts";
import { type Continuation, type Message, reviewContinuationSchema, reviewResultSchema } from "./schema.ts";
import { openReview, type ReviewStatus } from "./status.ts";
import { loadReview } from "./storage/recover.ts";

export class TopicOpen extends UserError {
  readonly open: ReviewStatus;

  constructor(open: ReviewStatus) {
    super(
      `The review "${open.state.title}" (${open.state.id}) is still open. Continue, end or abandon it first.`,
    );
    this.open = open;
  }
}

/** `input` fits `reviewInputSchema`. Throws `TopicOpen`, after any other fault of the call. */
export function startReview(home: RunHome, input: unknown, budget: Budget = {}): Promise<RunState> {
  const check: typeof reviewKind.check = async (...args) => {
    await reviewKind.check?.(...args);
    const open = openReview(home);
    if (open) throw new TopicOpen(open);
  };
  return startRun(home, { ...reviewKind, check }, input, budget);
}

function sendMessage(home: RunHome, id: string, message: Omit<Message, "after">, budget?: Budget): RunState {
  const { review, state } = loadReview(home, id);
  if (state.status === "cancelled") reopen(home, id);
  const result = state.recorded_at ? reviewResultSchema.safeParse(state.result).data : undefined;
  const recorded = result && reviewKind.notes(result).flatMap(({ decision }) => decision ?? []);
  return continueRun(home, id, { ...message, after: review.moves, recorded }, budget);
}

/** Ctrl+C cancels a run, and should not cost the rounds that were paid for. A review has nothing to undo. */
function reopen(home: RunHome, id: string): void {
  withRunLock(home, id, () => {
    const state = readRun(home, id);
    if (state.status !== "cancelled") return;
    removeIfPresent(cancelPath(home, id));
    logEvents(home, state, [{ type: "stopped", status: "failed", error: "It was cancelled." }]);
  });
}

/** Goes on with the rounds that are left, or one more, on a fresh budget. */
export function continueReview(
  home: RunHome,
  id: string,
  given: Continuation = {},
  budget: Budget = {},
): RunState {
  const { data, error } = reviewContinuationSchema.safeParse(given);
  if (error) throw new BadArguments(error.issues.map(({ message }) => message).join(" "));
  requireAgents(home);
  return sendMessage(home, id, { action: "continue", ...data }, budget);
}

/** Forgets both conversations and keeps the summary. No model is called. */
export function resetReview(home: RunHome, id: string): RunState {
  return sendMessage(home, id, { action: "reset" });
}

async function close(home: RunHome, id: string, action: "end" | "abandon"): Promise<RunState> {
  const owner = loadReview(home, id).state.status === "running" ? readOwner(home, id) : undefined;
  // Only the run's process is ended here. The next one ends its agent, as it does after a crash.
  if (owner && owner.pid !== process.pid) await endProcess(owner);
  sendMessage(home, id, { action });
  return waitForRun(home, id);
}

export const abandonReview = (home: RunHome, id: string): Promise<RunState> => close(home, id, "abandon");

/**
 * Writes the artifact from what was agreed, with no model call. A review that has its outcome keeps it. The copy in
 * `outputDir` is named in the result that this returns, and is not stored.
 */
export async function endReview(home: RunHome, id: string, outputDir?: string): Promise<RunState> {
  const folder = outputDir === undefined ? undefined : resolve(home.cwd, outputDir);
  if (folder) checkOutputDir(folder);
  const before = loadReview(home, id).state;
  const name = reviewResultSchema.safeParse(before.result).data?.artifact;
  const state = name && readArtifact(home, id, name) ? before : await close(home, id, "end");
  const result = reviewResultSchema.safeParse(state.result).data;
  if (!folder || !result?.artifact) return state;
  const recorded = readRecorded(home, id);
  const text = recorded ? artifactText(result, recorded) : readArtifact(home, id, result.artifact);
  if (text === undefined) throw new UserError(`${result.artifact_path} is gone. Run this again to write it.`);
  const { path, note } = copyArtifact(folder, result.artifact, text);
  return { ...state, result: { ...result, copied_to: path, notices: result.notices.concat(note ?? []) } };
}
