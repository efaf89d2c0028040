import { changeFromTexts, decidedLines, lineKeysOfChange } from "@whytrail/check";
import { newDecision, toAnalysedFile } from "@whytrail/extract";
import type { DiffLine, FileChange } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { EXTRACTORS } from "../../packages/extract/src/diff/extract-diff.ts";
import { PatchParser } from "../../packages/git/src/diff/patch.ts";

const redactor = createRedactor();
const changed = (path: string): FileChange => ({ path, status: "modified", binary: false, hunks: [] });

/** As the patch of one file, in chunks that end anywhere. */
export function parsePatch(text: string): unknown {
  const file = changed("a");
  const parser = new PatchParser([file], [file], { left: Infinity, perFile: Infinity });
  const bytes = Buffer.from(`diff --git a/a b/a\n${text}`);
  for (let at = 0; at < bytes.length; at += 61) parser.push(bytes.subarray(at, at + 61));
  return file;
}

/** Calls each extractor itself, since `extractDiff` would hide a crash. */
export function extractFrom(path: string, before: string, after: string): unknown {
  const side = (kind: DiffLine["kind"], all: string) => all.split("\n").map((text) => ({ kind, text }));
  const old = before.replaceAll("wait", "stop");
  const hunks = [{ oldStart: 1, newStart: 1, lines: [...side("removed", old), ...side("added", after)] }];
  const file = toAnalysedFile({ ...changed(path), oldOid: "old", newOid: "new", hunks });
  const text = (oid: string | undefined): string => (oid === "old" ? old : after);
  return EXTRACTORS.map((extractor) => {
    if (file && extractor.reads?.(file)) extractor.needs?.(file);
    return extractor.extract({ files: file ? [file] : [], text, redactor });
  });
}

/** Takes `after` for a decision's work, and reads its lines as the indexer and a check do. */
export function readDecidedLines(path: string, before: string, after: string): unknown {
  const decision = newDecision({ title: "Pin the wait", rationale: after });
  const entry = { summary: after, decisions: [decision], changes: { files: [path] } };
  const change = changeFromTexts([{ path, before, after }]);
  return [decidedLines(decision, entry, change.files), lineKeysOfChange(change)];
}
