import { findRepo, readHeadOid } from "@whytrail/git";
import {
  type Conflict,
  examineChange,
  explainBranch,
  githubAnnotations,
  pullRequestMarkdown,
} from "@whytrail/search";
import { checkWarnings } from "@whytrail/search/answer";
import { progressLine } from "../entries/progress.ts";
import { tellUnreadable } from "../entries/unreadable.ts";
import { print, printJson, tell } from "../output.ts";

export async function printPullRequest(
  cwd: string,
  base: string | undefined,
  format: "markdown" | "github" | "json",
): Promise<void> {
  if (format === "github") {
    for (const annotation of githubAnnotations(await readConflicts(cwd, base, false))) print(annotation);
    return;
  }
  const { onProgress, clear } = progressLine();
  const branch = await explainBranch(cwd, base, { onProgress, partial: true }).finally(clear);
  tellUnreadable(branch.unreadable);
  if (format === "json") return printJson([...branch.own, ...branch.earlier]);
  const markdown = pullRequestMarkdown(branch, await readConflicts(cwd, base, true));
  if (markdown) print(markdown);
  else if (process.stderr.isTTY) tell("No decisions in this branch, and none on the lines that it changes.");
}

async function readConflicts(cwd: string, base: string | undefined, partial: boolean): Promise<Conflict[]> {
  const repo = await findRepo(cwd);
  if (!(await readHeadOid(repo))) return [];
  const { onProgress, clear } = progressLine();
  const result = await examineChange(repo, { base: base ?? true }, { onProgress, partial }).finally(clear);
  // The Markdown's own read of the history names the unreadable lines.
  for (const warning of checkWarnings(partial ? { ...result, unreadable: [] } : result)) tell(warning);
  return result.conflicts;
}
