import { DamagedRun, isRunId, type RunHome, readArtifact, readRecorded, readRun } from "@whytrail/engine";
import { listIfPresent } from "@whytrail/system";
import { earlierOutcome } from "./moves.ts";
import { type Openness, reviewOpenness } from "./openness.ts";
import { artifactText } from "./report/documents.ts";
import { buildReviewResult } from "./report/result.ts";
import { type ReviewResult, reviewResultSchema } from "./schema.ts";
import { type LoadedReview, loadReview } from "./storage/recover.ts";

export interface ReviewStatus extends LoadedReview {
  standing: Openness;
}

export function reviewStatus(home: RunHome, id: string): ReviewStatus {
  const loaded = loadReview(home, id);
  return { ...loaded, standing: reviewOpenness(loaded.state, Date.now()) };
}

/** A review's result. While a `continue` is stuck, it is the one from before, which ending the review would keep. */
export function latestResult(home: RunHome, { state, review }: LoadedReview): ReviewResult | undefined {
  if (state.status === "finished") return reviewResultSchema.parse(state.result);
  const outcome = state.status === "running" ? undefined : earlierOutcome(review);
  return outcome && buildReviewResult(review, outcome, { home, id: state.id });
}

/** The document to show or export for a review's current result. */
export function reviewDocument(
  home: RunHome,
  loaded: LoadedReview,
): { name: string; text: string } | undefined {
  const result = latestResult(home, loaded);
  if (!result?.artifact) return undefined;
  const recorded = readRecorded(home, result.id);
  const written =
    loaded.state.status === "finished" && !recorded
      ? readArtifact(home, result.id, result.artifact)
      : undefined;
  return { name: result.artifact, text: written ?? artifactText(result, recorded) };
}

/** This work tree's open topic, or else the one that was last worked on. */
export function currentReview(home: RunHome): ReviewStatus | undefined {
  const rebuilt = new Map<string, ReviewStatus>();
  // The engine's list leaves out a folder that has only its summary.
  const here = listIfPresent(home.folder)
    .filter((id) => id.startsWith("review-") && isRunId(id))
    .flatMap((id) => {
      const state = unlessDamaged(() => readRun(home, id));
      const status = state ? undefined : unlessDamaged(() => reviewStatus(home, id));
      if (status) rebuilt.set(id, status);
      return state ?? status?.state ?? [];
    })
    .filter(({ cwd }) => cwd === home.cwd)
    .sort((a, b) => (a.updated_at < b.updated_at ? 1 : -1));
  const chosen = here.find((state) => reviewOpenness(state, Date.now()) === "open") ?? here[0];
  return chosen && (rebuilt.get(chosen.id) ?? reviewStatus(home, chosen.id));
}

function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DamagedRun) return undefined;
    throw error;
  }
}

export function openReview(home: RunHome): ReviewStatus | undefined {
  const current = currentReview(home);
  return current?.standing === "open" ? current : undefined;
}
