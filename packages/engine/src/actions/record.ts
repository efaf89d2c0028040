import { addNote, type Note, type NoteInput } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { isAlive, processHandleFor, removeIfPresent, replaceFile, UserError } from "@whytrail/system";
import { type RunHome, runPath } from "../storage/home.ts";
import { readAs } from "../storage/json-file.ts";
import { appendEvent, readEvents } from "../storage/log.ts";
import { handleSchema, withRunLock } from "../storage/owner.ts";
import type { RunState } from "../storage/schema.ts";
import { logEvents, readRun } from "../storage/store.ts";
import type { KindLoader } from "../worker/execute.ts";

const claimPath = (home: RunHome, id: string): string => runPath(home, id, "recording.json");

export function refuseWhileRecording(home: RunHome, id: string): void {
  const recorder = readAs(handleSchema, claimPath(home, id));
  if (recorder && isAlive(recorder)) throw new UserError(`Run ${id} is being recorded at this moment.`);
}

/** What recording a finished run would archive. */
export async function draftNotes(state: RunState, load: KindLoader): Promise<NoteInput[]> {
  const kind = await load(state.kind);
  return kind.notes(kind.result.parse(state.result));
}

/** Lets a person change the notes, or leave some out. */
type Edit = (notes: NoteInput[], state: RunState) => Promise<NoteInput[]> | NoteInput[];

/**
 * Turns a result into notes, so that the next commit archives it. After a failure it adds those that are missing. A
 * kill between adding a note and logging it can add that note twice.
 */
export async function recordRun(home: RunHome, id: string, load: KindLoader, edit?: Edit): Promise<Note[]> {
  readRun(home, id);
  if (!home.repo) throw new UserError("A result can be recorded only in a git repository.");
  const state = claimRecording(home, id);
  try {
    return await addNotes(home, home.repo, state, load, edit);
  } finally {
    removeIfPresent(claimPath(home, id));
  }
}

function claimRecording(home: RunHome, id: string): RunState {
  return withRunLock(home, id, () => {
    const state = readRun(home, id);
    if (state.status !== "finished") {
      throw new UserError(
        `Run ${id} is ${state.status}, and has no result to record. \`whytrail runs show ${id}\` says what can be done.`,
      );
    }
    if (state.recorded_at)
      throw new UserError(`Run ${id} has been recorded. \`whytrail show\` prints the notes.`);
    refuseWhileRecording(home, id);
    replaceFile(claimPath(home, id), JSON.stringify(processHandleFor(process.pid)));
    return state;
  });
}

async function addNotes(
  home: RunHome,
  repo: Repo,
  state: RunState,
  load: KindLoader,
  edit?: Edit,
): Promise<Note[]> {
  const { id } = state;
  const drafts = await draftNotes(state, load);
  if (drafts.length === 0) throw new UserError(`Run ${id} reached nothing that could be recorded.`);
  const inputs = edit ? await edit(drafts, state) : drafts;
  if (inputs.length === 0) throw new UserError("Every note was left out, so nothing was recorded.");
  const types = readEvents(home, id).map(({ type }) => type);
  const noted = types.slice(types.lastIndexOf("started")).filter((type) => type === "noted").length;
  const notes: Note[] = [];
  for (const input of inputs.slice(noted)) {
    const note = await addNote(repo, { ...input, source: "run" });
    notes.push(note);
    const { decisions, bugs } = note.findings;
    appendEvent(home, id, { type: "noted", note: note.id, decisions, bugs });
  }
  withRunLock(home, id, () => logEvents(home, readRun(home, id), [{ type: "recorded" }]));
  return notes;
}
