import type { Repo } from "@whytrail/git";
import { type Model, ModelError, openModel } from "@whytrail/meaning";
import { type MeaningSwitch, markDamaged } from "./switch.ts";

/** A server keeps the model, and the last vector: a page asks the same question several times. */
let kept: { id: string; since: string; model: Model; last?: [string, Promise<Float32Array>] } | undefined;

export const isModelLoaded = (on: MeaningSwitch): boolean => kept?.id === on.id && kept.since === on.since;

/** What it was asked is still answered: that may be another repository's search. */
export function unloadModel(): void {
  if (kept) void Promise.allSettled([kept.last?.[1]]).then(kept.model.close);
  kept = undefined;
}

/** The model loads in a thread, from the first call on. After a failure, the next call opens it anew. */
export async function embedText(
  { repo, on }: { repo: Repo; on: MeaningSwitch },
  text: string,
): Promise<Float32Array> {
  try {
    if (on.damage) throw new ModelError("damaged", on.damage);
    if (!kept || !isModelLoaded(on)) {
      unloadModel();
      kept = { id: on.id, since: on.since, model: openModel(on.id) };
    }
    if (kept.last?.[0] !== text)
      kept.last = [text, kept.model.embed([text]).then(([vector]) => vector as Float32Array)];
    return await kept.last[1];
  } catch (error) {
    const wasOpen = isModelLoaded(on);
    if (wasOpen) unloadModel();
    if (!(error instanceof ModelError) || error.fault === "failed") throw error;
    // A text reads only its own words' part of the model, so the status would not find this by itself.
    if (wasOpen && error.fault === "damaged") markDamaged(repo, on, error.message);
    throw new ModelError(error.fault, `${error.message} \`whytrail meaning on\` installs it again.`);
  }
}
