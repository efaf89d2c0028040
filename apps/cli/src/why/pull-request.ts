import { explainBranch, pullRequestMarkdown } from "@whytrail/search";
import { progressLine } from "../entries/progress.ts";
import { tellUnreadable } from "../entries/unreadable.ts";
import { print, printJson, tell } from "../output.ts";

export async function printPullRequest(cwd: string, base: string | undefined, json: boolean): Promise<void> {
  const { onProgress, clear } = progressLine();
  const branch = await explainBranch(cwd, base, { onProgress, partial: true }).finally(clear);
  tellUnreadable(branch.unreadable);
  if (json) return printJson([...branch.own, ...branch.earlier]);
  const markdown = pullRequestMarkdown(branch);
  if (markdown) print(markdown);
  else if (process.stderr.isTTY) tell("No decisions in this branch, and none on the lines that it changes.");
}
