import type { FileChange, ObjectReader, Repo } from "@whytrail/git";
import { isSameConversation, readConversationIds } from "../conversation.ts";
import { isScratch, uncommittedFiles } from "../git/changed-files.ts";
import type { NoteRecord } from "../storage/records.ts";
import type { Note } from "../types.ts";
import type { ChangeSet } from "./change-set.ts";
import { isNamed } from "./select.ts";

/** What must be known of a commit to choose its notes. */
export interface CommitScope {
  /** What it newly changes: for an amend, against the amended commit; for a merge, what differs from every parent. */
  changes: readonly FileChange[];
  reader: ObjectReader;
  kind: "commit" | "amend" | "merge" | "revert" | "pick";
  /** The files of the commit that is being amended. */
  amendedFiles?: readonly string[] | undefined;
  /** The start of a rebase, in milliseconds. Older notes are left alone. */
  writtenAfter?: number | undefined;
  /** For a commit that is described later: when it was made. */
  writtenBefore?: number | undefined;
  /** That commit's id. */
  made?: string;
  /** The room that the entry has for the notes' findings, as JSON. */
  budgetBytes: number;
}

/** A note and a commit, with all that is needed to decide whether the commit takes the note. */
export interface Pairing {
  repo: Repo;
  scope: CommitScope;
  changes: ChangeSet;
  branch: string;
  kept: NoteRecord;
  note: Note;
  /** The note was written on the branch that is being committed to. */
  isOfBranch: boolean;
  /** All the notes that wait in this work tree. */
  waiting: readonly NoteRecord[];
}

/** Whether the agent that commits wrote `kept`. Undefined when that is not known, or the note names its files. */
export function isByCommitter({ note, kept: paired }: Pairing, kept = paired): boolean | undefined {
  return note.files.length > 0
    ? undefined
    : isSameConversation(kept.conversation, readConversationIds(process.env));
}

export function touchesNamedFiles(
  { changes, note }: Pairing,
  files: readonly Pick<FileChange, "path" | "oldPath">[],
): boolean {
  return files.some((file) => changes.pathsOf(file, note.files).some((path) => isNamed(note.files, path)));
}

/** Whether the commit leaves edits behind that the note could be about. */
export async function hasOtherEdits(pairing: Pairing): Promise<boolean> {
  const { repo, scope, kept, note } = pairing;
  const committed = new Set(scope.changes.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const idle = new Set(kept.files?.flatMap(({ path, role }) => (role === "idle" ? path : [])));
  return (await uncommittedFiles(repo)).some((file) => {
    if (committed.has(file.path) || isScratch(file)) return false;
    if (note.files.length > 0) return touchesNamedFiles(pairing, [file]);
    return (file.modifiedAt ?? 0) > kept.writtenAt || (file.state !== "untracked" && !idle.has(file.path));
  });
}
