import { UserError } from "@whytrail/git";
import { addNote, type Note } from "@whytrail/history/notes";
import { loadKind } from "../kinds.ts";
import type { RunHome } from "./home.ts";
import { appendEvent } from "./log.ts";
import { withRunLock } from "./owner.ts";
import { applyEvent } from "./state.ts";
import { readRun, writeState } from "./store.ts";

/** Turns a result into notes, so that the next commit archives it. */
export async function recordRun(home: RunHome, id: string): Promise<Note[]> {
  const state = readRun(home, id);
  if (!home.repo) throw new UserError("A result can be recorded only in a git repository.");
  if (state.status !== "finished")
    throw new UserError(`Run ${id} is ${state.status}, and has no result to record.`);
  if (state.recorded_at)
    throw new UserError(`Run ${id} has been recorded. \`whytrail show\` prints the notes.`);
  const kind = await loadKind(state.kind);
  const inputs = kind.notes(kind.result.parse(state.result));
  if (inputs.length === 0) throw new UserError(`Run ${id} reached nothing that could be recorded.`);
  const notes: Note[] = [];
  for (const input of inputs) notes.push(await addNote(home.repo, { ...input, source: "run" }));
  withRunLock(home, id, () =>
    writeState(home, applyEvent(readRun(home, id), appendEvent(home, id, { type: "recorded" }))),
  );
  return notes;
}
