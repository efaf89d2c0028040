import { isDeepStrictEqual } from "node:util";
import { listNotes, removeNote } from "@whytrail/history/notes";
import { readEvents } from "../engine/log.ts";
import type { Run } from "../engine/types.ts";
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
  const events = readEvents(home, id);
  if (!repo || !events.some(({ type }) => type === "noted")) return;
  // Rounds in which the architect failed or was blocked overturn nothing.
  const isArgued = speechesOf(result.rounds.slice(earlier.rounds.length)).some(
    ({ role }) => role === "architect",
  );
  if (!isArgued || isDeepStrictEqual(gist(earlier), gist(result))) return;
  const waiting = await listNotes(repo);
  const stale = events.flatMap((event, at) => {
    if (event.type !== "noted") return [];
    if (event.note) return event.note;
    // The first release logged no id, but did so right after it added the note.
    const [from, to] = [Date.parse(events[at - 1]?.at ?? ""), Date.parse(event.at)];
    const fits = (time: number): boolean => time > from - 1000 && time <= to;
    const note = waiting.findLast(
      ({ source, text, time }) =>
        source === "run" && text.includes(earlier.conclusion) && fits(Date.parse(time)),
    );
    return note?.id ?? [];
  });
  let removed = 0;
  for (const note of stale) if (await removeNote(repo, note)) removed++;
  run.say(
    removed > 0
      ? "The decision that was recorded earlier has changed, and has been taken out of the waiting notes."
      : "The decision that was recorded earlier has changed. If a commit has archived it, replace it with `whytrail log --supersedes`.",
  );
}
