import type { RedactedDiffLine } from "@whytrail/redact";
import type { ShownFile } from "./commit.ts";

const KINDS: Record<string, RedactedDiffLine["kind"]> = { "+": "added", "-": "removed", " ": "context" };
const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

export interface ParsedDiff {
  /** `note` is what the diff says in brackets, such as what it withheld. */
  files: { file: ShownFile; note?: string }[];
  /** About files that are left out. */
  notes: string[];
}

/** The diff that a run stores, which `diffText` wrote and redacted, as files to show. */
export function parseDiffText(diff: string): ParsedDiff {
  const parsed: ParsedDiff = { files: [], notes: [] };
  let [oldLine, newLine] = [0, 0];
  for (const line of diff.split("\n")) {
    const shown = parsed.files.at(-1);
    const rows = shown?.file.hunks.at(-1);
    const kind = KINDS[line.charAt(0)];
    const hunk = HUNK.exec(line);
    if (line.startsWith("diff --git ")) {
      parsed.files.push({ file: { path: newPath(line), status: "modified", partial: false, hunks: [] } });
    } else if (line.startsWith("[")) {
      const note = line.replace(/^\[|\]$/g, "");
      if (!shown || shown.note || /^[^:]+: [^:]+ \(\d+\): /.test(note)) parsed.notes.push(note);
      else Object.assign(shown, { note, file: { ...shown.file, partial: true } });
    } else if (hunk) {
      [oldLine, newLine] = [Number(hunk[1]), Number(hunk[2])];
      shown?.file.hunks.push([]);
    } else if (rows && kind) {
      rows.push({
        kind,
        text: line.slice(1),
        ...(kind !== "added" && { oldLine: oldLine++ }),
        ...(kind !== "removed" && { newLine: newLine++ }),
      });
    } else if (shown && !rows) Object.assign(shown.file, headerFact(line, shown.file));
  }
  return parsed;
}

/** Unless the file was renamed, which a later line says, both halves name the same path. */
function newPath(line: string): string {
  const both = line.slice("diff --git ".length);
  return unquoted(both.slice(Math.ceil(both.length / 2))).slice("b/".length);
}

function headerFact(line: string, { modeChange }: ShownFile): Partial<ShownFile> {
  const [, fact, value = ""] =
    /^(new file|deleted file|rename from|rename to|old mode|new mode) ?(.*)/s.exec(line) ?? [];
  if (fact === "new file") return { status: "added" };
  if (fact === "deleted file") return { status: "deleted" };
  if (fact === "rename from") return { status: "renamed", oldPath: unquoted(value) };
  if (fact === "rename to") return { path: unquoted(value) };
  return fact ? { modeChange: { from: modeChange?.from ?? value, to: value } } : {};
}

/** Escapes stay as they are written, so that a control character can be seen. */
const unquoted = (path: string): string => path.replace(/^"(.*)"$/s, "$1");
