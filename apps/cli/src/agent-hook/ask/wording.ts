import type { Conflict } from "@whytrail/search";
import { CONFLICT_ADVICE, conflictsAnswer } from "@whytrail/search/answer";

const CONFLICT_TOKENS = 900;

const ASKS = "whytrail asks once before this commit:";
const WHY = "why was the change made this way? Neither its message nor a note says.";
const MEANT = "is it meant to go against a recorded decision?";
const NOTHING_RAN =
  "Nothing in this command line was run, not even the parts before the commit, such as `git add`.";
const LOG = `Record the decision, its real reason, and any option that you or the user rejected. Call the log_decision tool, or run:
   whytrail log --decision "<what was chosen>" --reason "<why>" --rejected "<option> | <why not>"
   If others work in this checkout too, name your files (\`files\`, or --file).
   "There is none" is a good answer: then log nothing. Never invent a reason.`;
const AGAIN = "Run the whole command line again. It will not be refused a second time.";

/** One question for all that is wrong with a commit, since it is refused only once. */
export function question(lacksReason: boolean, conflicts: readonly Conflict[]): string {
  const found = conflictsAnswer("The commit has these conflicts.", conflicts, CONFLICT_TOKENS);
  const steps = [found && `For each conflict: ${CONFLICT_ADVICE}`, lacksReason && LOG, AGAIN].filter(Boolean);
  return [
    `${ASKS} ${lacksReason ? WHY : MEANT}\n${NOTHING_RAN}`,
    found,
    steps.map((step, at) => `${at + 1}. ${step}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
