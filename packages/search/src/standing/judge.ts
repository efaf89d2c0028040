import { findConflicts, type Guard, presentable } from "@whytrail/check";
import { conflictFingerprint, linesFingerprint, splitRef, type Verdicts } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { doubts } from "../db/schema.ts";
import type { Head } from "./head.ts";

export type Doubt = Omit<typeof doubts.$inferSelect, "entry" | "open">;

export interface Hearing {
  guard: Guard;
  /** The commit as the decision left the code. */
  base: string;
  /** Something speaks against it already. */
  isSuspect: boolean;
  /** It is worth reading a diff for, although nothing does yet. */
  isThorough: boolean;
}

/** Doubts are kept whatever was ruled on them, so that a verdict can be taken back. */
const NO_VERDICTS: Verdicts = { inForce: [], dismissed: new Set(), retired: new Set(), unreadable: [] };
/** Finding a line's commit starts git, and only the first doubt is told in full. */
const TRACED = 3;
/** So does following a file through its renames. */
const FOLLOWED = 10;

/** What speaks against a decision at HEAD. How it came about does not matter, so a revert leaves nothing behind. */
export async function judge(head: Head, hearing: Hearing, redactor: Redactor): Promise<Doubt[]> {
  const { guard, base, isSuspect, isThorough } = hearing;
  const { lines, decision } = guard;
  const key = splitRef(guard.id).key ?? "";
  const presence = lines ? await head.code.presence(lines) : "intact";
  const isCompared = isSuspect || (isThorough && presence !== "intact");
  const found = isCompared ? await findConflicts(await head.since(base), [guard]) : [];
  const all: Doubt[] = [];
  for (const [at, raw] of found.entries()) {
    for (const conflict of presentable([raw], redactor, NO_VERDICTS)) {
      const { kind, path, line, option } = conflict;
      // A verdict may have been given before the file was renamed.
      const former = at < FOLLOWED ? await head.formerPaths(raw.path, base) : [];
      const prints = [path, ...redactor.value(former)]
        .map((name) => ({ ...conflict, path: name }))
        .flatMap((one) => [
          conflictFingerprint(one),
          ...(kind === "rejected" ? [] : [linesFingerprint(one)]),
        ]);
      const sha = (at < TRACED && (await head.commitOf(raw, base))) || null;
      all.push({ key, kind, path, line, option, sha, prints: JSON.stringify(prints) });
    }
  }
  if (!lines || presence !== "missing" || found.some(({ kind }) => kind !== "rejected")) return all;
  if (await head.keepsInSomeForm(lines, base, isCompared)) return all;
  const paths = [...new Set(lines.edits.flatMap(({ path, brought }) => (brought.length > 0 ? path : [])))];
  const gone = {
    decision: decision.title,
    kind: "gone",
    option: null,
    path: paths[0] ?? "",
    text: "",
  } as const;
  const prints = [conflictFingerprint(gone), ...paths.map((path) => linesFingerprint({ ...gone, path }))];
  const { kind, path, option } = gone;
  return [...all, { key, kind, path, line: null, option, sha: null, prints: JSON.stringify(prints) }];
}
