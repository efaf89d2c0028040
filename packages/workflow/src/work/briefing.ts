import { join } from "node:path";
import { type Briefing, gatherBriefing, prefsText } from "@whytrail/engine";
import { isInnerPath, lstatIfPresent } from "@whytrail/workspace";
import { PR_AUTHOR } from "../authors/prompts/pr-author.ts";
import { isCode } from "../gates/fix.ts";
import { AUTHENTICITY } from "../prompts/authenticity.ts";
import { RETROSPECT } from "../prompts/retrospect.ts";
import { readWorkflowFile } from "../state/files.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import type { WorkScope } from "./scope.ts";

/** These judge or retell the work at hand, where other entries of the history have no bearing. */
const WITHOUT_HISTORY = [AUTHENTICITY, RETROSPECT, PR_AUTHOR].map(({ name }) => name);
const MAX_PATHS = 200;
const CODE_NAME = /[a-z\d](?:[A-Z]|_[a-z])/;

/** The project's preferences, and the past entries that bear on a role's work. */
export async function briefingFor(scope: WorkScope, role: string, diff = ""): Promise<string> {
  if (WITHOUT_HISTORY.includes(role)) return prefsText(scope.run.cwd, scope.run.redactor);
  return (await briefingOnWork(scope, diff)).text;
}

/**
 * A goal seldom uses the words of the entry that matters, so the search also goes by the files and the names in the
 * plan, the spec and the diff.
 */
export function briefingOnWork(
  { run, located, briefings }: Pick<WorkScope, "run" | "located" | "briefings">,
  diff = "",
): Promise<Briefing> {
  const documents = ["plan.md", "spec.md"].map((file) => readWorkflowFile(located, file) ?? "");
  const changedLines = diff.split("\n").filter((line) => /^(?:[+-]|diff --git )/.test(line));
  const text = [...documents, ...changedLines].join("\n");
  const names = [...new Set(text.split(/[^\w$]+/))].filter(
    (word) => word.length <= 80 && CODE_NAME.test(word),
  );
  const topic = {
    text: `${located.workflow.goal}\n${names.map((name) => `\`${name}\``).join(" ")}`,
    files: filesNamedIn(text, located),
  };
  const key = JSON.stringify(topic);
  const briefing = briefings.get(key) ?? gatherBriefing(run.repo, topic, run.redactor);
  briefings.set(key, briefing);
  return briefing;
}

/** A diff writes `b/` before a path, and prose may write `./`. */
function filesNamedIn(text: string, { repo }: LocatedWorkflow): string[] {
  const words = text.split(/[\s`'"()<>[\],;:*|]+/).map((word) => word.replace(/\.$/, ""));
  const paths = words
    .filter(
      (word) => Buffer.byteLength(word) < 200 && /\w[./]\w/.test(word) && /^[\p{L}\p{N}_@./-]+$/u.test(word),
    )
    .flatMap((word) => [word, word.replace(/^[.b]\//, "")]);
  return [...new Set(paths)]
    .filter((path) => isInnerPath(path) && isCode(path))
    .slice(0, MAX_PATHS)
    .filter((path) => lstatIfPresent(join(repo.root, path))?.isFile());
}
