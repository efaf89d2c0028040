import type { NoteInput } from "@whytrail/capture";
import { formLines, formText } from "../server-action.ts";

const OF_DECISION = {
  decision: "Decision",
  reason: "Why",
  rejected: "Rejected, a line each: option | why not",
  tradeoffs: "Trade-offs, a line each",
  risk: "Open risks",
} as const;
const OF_BUG = { bug: "Symptom", cause: "Root cause", fix: "Fix", lesson: "Lesson" } as const;
const LABELS = { text: "Note", ...OF_DECISION, ...OF_BUG };

type Key = keyof typeof LABELS;

/** The fields of a note that a person may edit before it is recorded. */
export function editableFields(note: NoteInput): { key: Key; label: string; text: string }[] {
  const shown = {
    ...(note.text && { text: "" }),
    ...(note.decision && OF_DECISION),
    ...(note.bug && OF_BUG),
  };
  return (Object.keys(shown) as Key[]).map((key) => ({
    key,
    label: LABELS[key],
    text: [note[key] ?? []].flat().join("\n"),
  }));
}

/** The notes as the form has them. A field that the form lacks stays as it was. */
export function editedNotes(notes: readonly NoteInput[], form: FormData): NoteInput[] {
  return notes.flatMap((note, at) => {
    const edits = editableFields(note)
      .filter(({ key }) => form.has(`${at}.${key}`))
      .map(({ key }) => [
        key,
        (key === "rejected" || key === "tradeoffs" ? formLines : formText)(form, `${at}.${key}`),
      ]);
    return form.has(`${at}.skip`) ? [] : { ...note, ...Object.fromEntries(edits) };
  });
}
