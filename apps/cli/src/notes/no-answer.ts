import type { NoteInput } from "@whytrail/capture";
import { isPlaceholderAnswer } from "@whytrail/extract";

export const NOTHING_NOTED = "Nothing was noted, since there is no reason to keep. Commit as it is.";

/** Whether a note says only that there is nothing to say, as an agent may when it is asked before a commit. */
export function saysNothing(note: NoteInput): boolean {
  const { text, decision, reason, risk, bug, cause, fix, lesson, rejected = [], supersedes = [] } = note;
  const options = rejected.map((one) => one.split("|", 1)[0]);
  return [text, decision, reason, risk, bug, cause, fix, lesson, ...options, ...supersedes].every(
    (value) => !value?.trim() || isPlaceholderAnswer(value.trim()),
  );
}
