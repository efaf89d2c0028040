import { NOTES_BYTES, notesForCommit } from "@whytrail/capture";
import { extractCommit, readChangesToExtract } from "@whytrail/extract";
import { type FileChange, type ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { HISTORY_DIR, projectRedactor, saysWhy, withoutTrailers } from "@whytrail/history";
import { isRealChange, isRoutineMessage, isWorthReading } from "./routine.ts";

/** A commit that is yet to be made. */
export interface Proposal {
  /** What HEAD would be before it, also for an amend. */
  base: string | undefined;
  tree: string;
  message: string;
  isAmend: boolean;
}

export type Verdict = "routine" | "explained" | "unexplained";

export async function proposedFiles(
  repo: Repo,
  { base, tree }: Pick<Proposal, "base" | "tree">,
): Promise<FileChange[]> {
  const skip = (file: FileChange): boolean => !isWorthReading(file);
  return (
    await readDiff(repo.root, { parent: base, commit: tree, context: 0, exclude: [`${HISTORY_DIR}/`], skip })
  ).files;
}

/** Whether the commit's entry would say why, by the same extraction and the same choice of notes as the git hooks'. */
export async function judgeCommit(
  repo: Repo,
  reader: ObjectReader,
  { base, tree, message, isAmend }: Proposal,
  files: FileChange[],
): Promise<Verdict> {
  if (isRoutineMessage(message) || !isRealChange(files)) return "routine";
  const redactor = projectRedactor(repo);
  const kind = isAmend ? "amend" : "commit";
  const { notes } = await notesForCommit(repo, redactor, {
    changes: files,
    reader,
    kind,
    budgetBytes: NOTES_BYTES,
  });
  if (notes.some(({ findings }) => saysWhy(findings))) return "explained";
  const changes = await readChangesToExtract(repo, reader, base, tree);
  const findings = extractCommit({ message: withoutTrailers(message).trim(), changes }, redactor);
  return saysWhy(findings) ? "explained" : "unexplained";
}
