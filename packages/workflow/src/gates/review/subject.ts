import { CONFLICTS_TITLE, conflictsText } from "@whytrail/engine";
import { DIFF_TITLE, type Work } from "../../gate.ts";
import { readConflicts } from "../conflicts.ts";
import { readDocuments } from "../own-files.ts";
import type { ReviewSubject } from "./loop.ts";

const MAX_LISTED = 500;

/** What a code review reads: the diff, its conflicts, and these documents of the workflow. */
export async function codeSubject(work: Work, documents: readonly string[]): Promise<ReviewSubject> {
  const { diff, files } = await work.changes("changes");
  const material = {
    ...(await readDocuments(work, documents)),
    [`The ${files.length} changed files`]: files.slice(0, MAX_LISTED).join("\n"),
    [DIFF_TITLE]: diff,
    [CONFLICTS_TITLE]: conflictsText(await readConflicts(work)) || undefined,
  };
  const lacking =
    "No code has changed since the workflow began. Do the plan's tasks, then run the gate again.";
  return { material, files, lacking: files.length === 0 ? lacking : undefined };
}
