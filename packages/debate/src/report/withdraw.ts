import { isDeepStrictEqual } from "node:util";
import { type Run, readEvents, withdrawNotes } from "@whytrail/engine";
import type { DebateResult } from "../schema.ts";
import { usableTurns } from "../usable-turns.ts";
import { debateDecisions } from "./decisions.ts";

const recordedParts = (result: DebateResult) => [result.consensus, debateDecisions(result)];

/** Keeps the next commit from archiving a recorded decision that further rounds have changed. */
export async function withdrawStaleDebateNotes(
  run: Run,
  earlier: DebateResult,
  result: DebateResult,
): Promise<void> {
  const { repo, home, id } = run;
  if (!repo || !readEvents(home, id).some(({ type }) => type === "noted")) return;
  // Rounds in which the architect failed or was blocked overturn nothing.
  const isArgued = usableTurns(result.rounds.slice(earlier.rounds.length)).some(
    ({ role }) => role === "architect",
  );
  if (!isArgued || isDeepStrictEqual(recordedParts(earlier), recordedParts(result))) return;
  const removed = await withdrawNotes(run, repo, ({ text }) => text.includes(earlier.conclusion));
  run.say(
    removed > 0
      ? "The decision that was recorded earlier has changed, and has been taken out of the waiting notes."
      : "The decision that was recorded earlier has changed. If a commit has archived it, replace it with `whytrail log --supersedes`.",
  );
}
