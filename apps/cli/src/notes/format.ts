import { type Note, type StrandedNote, whyStranded } from "@whytrail/capture";
import { paint, printable } from "../output.ts";

export function formatNote({ time, text, source }: Note, remark = ""): string {
  const heading = `## ${time || "(no time)"}${source ? ` (from a ${source})` : ""}${remark}`;
  return `${paint("cyan", heading)}\n${printable(text)}`;
}

/** Stranded notes, with what can be done about them. */
export function formatStranded(notes: readonly StrandedNote[]): string {
  return [
    paint("yellow", "# Stranded notes, which no commit is expected to take"),
    ...notes.map((note) => formatNote(note, ` [${note.id.slice(0, 8)}] ${whyStranded(note)}`)),
    "Keep one with `whytrail note attach <id> <commit>`, or discard it with `whytrail note drop <id>`.",
  ].join("\n\n");
}
