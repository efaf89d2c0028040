import { isDeepStrictEqual } from "node:util";
import { type Run, readEvents, withdrawNotes } from "@whytrail/engine";
import { decisionsOf } from "./decisions.ts";
import type { DebateResult } from "./schema.ts";
import { speechesOf } from "./speeches.ts";

const gist = (result: DebateResult) => [result.consensus, decisionsOf(result)];

/** Keeps the next commit from archiving a recorded decision that further rounds have changed. */
export async function withdrawStaleNotes(
  run: Run,
  earlier: DebateResult,
  result: DebateResult,
): Promise<void> {
  const { repo, home, id } = run;
  if (!repo || !readEvents(home, id).some(({ type }) => type === "noted")) return;
  // Rounds in which the architect failed or was blocked overturn nothing.
  const isArgued = speechesOf(result.rounds.slice(earlier.rounds.length)).some(
    ({ role }) => role === "architect",
  );
  if (!isArgued || isDeepStrictEqual(gist(earlier), gist(result))) return;
  const removed = await withdrawNotes(run, repo, ({ text }) => text.includes(earlier.conclusion));
  run.say(
    removed > 0
      ? "The decision that was recorded earlier has changed, and has been taken out of the waiting notes."
      : "The decision that was recorded earlier has changed. If a commit has archived it, replace it with `whytrail log --supersedes`.",
  );
}
