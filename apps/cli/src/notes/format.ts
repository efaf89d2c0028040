import { type Note, type StrandedNote, whyStranded } from "@whytrail/capture";
import { saysWhy } from "@whytrail/history";
import { paint, printable } from "../output.ts";

export function formatNote({ time, text, source, findings }: Note, remark = ""): string {
  const isFact = findings.decisions.length > 0 && !saysWhy(findings);
  const heading = `## ${time || "(no time)"}${source ? ` (from a ${source})` : ""}${remark}`;
  const mark = isFact
    ? `\n${paint("dim", "(This gives no reason, so it is kept as a fact, not as a decision.)")}`
    : "";
  return `${paint("cyan", heading)}\n${printable(text)}${mark}`;
}

/** Stranded notes, with what can be done about them. */
export function formatStranded(notes: readonly StrandedNote[]): string {
  return [
    paint("yellow", "# Stranded notes, which no commit is expected to take"),
    ...notes.map((note) => formatNote(note, ` [note ${note.id.slice(0, 8)}] ${whyStranded(note)}`)),
    "Keep one with `whytrail note attach <id> <commit>`, or discard it with `whytrail note drop <id>`.",
  ].join("\n\n");
}
