import { listNotes, type Note, removeNote } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { appendEvent, readEvents } from "../storage/log.ts";
import type { Run } from "../types.ts";

/**
 * Removes the notes that a run recorded and no commit has archived yet, and counts them. Logs of the first release
 * lack the notes' ids, so there `isOwn` recognises them by their text.
 */
export async function withdrawNotes(
  { home, id }: Run,
  repo: Repo,
  isOwn: (note: Note) => boolean,
): Promise<number> {
  const events = readEvents(home, id);
  const noted = events.filter((event) => event.type === "noted");
  const lastUnnamed = noted.findLast(({ note }) => !note);
  const isInTime = ({ time }: Note): boolean =>
    Date.parse(time) > Date.parse(events[0]?.at ?? "") - 1000 &&
    Date.parse(time) <= Date.parse(lastUnnamed?.at ?? "");
  const unnamed = lastUnnamed
    ? (await listNotes(repo)).filter((note) => note.source === "run" && isInTime(note) && isOwn(note))
    : [];
  let removed = 0;
  for (const note of [...noted.flatMap(({ note }) => note ?? []), ...unnamed.map((note) => note.id)])
    if (await removeNote(repo, note)) removed++;
  appendEvent(home, id, { type: "withdrawn" });
  return removed;
}
