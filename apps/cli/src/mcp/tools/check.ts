import { findRepo } from "@whytrail/git";
import { examineChange, readRestInBackground } from "@whytrail/search";
import {
  type AnswerFrame,
  CONFLICT_ADVICE,
  checkWarnings,
  conflictBlock,
  distinctConflicts,
  itemsThatFit,
  renderAnswer,
} from "@whytrail/search/answer";
import { UserError } from "@whytrail/system";
import * as z from "zod";
import { count } from "../../output.ts";
import { defineTool, PAGING } from "../tool.ts";

export const checkTool = defineTool({
  name: "check",
  title: "Does this change go against a decision?",
  description:
    "Hold the uncommitted work against the decisions in force. It finds a rejected option that comes in, a decision " +
    "that is undone, and a reverted change that returns. Call it before you commit, and after you add a dependency " +
    "or change files through the shell.",
  input: {
    staged: z.boolean().optional().describe("Check only what is staged"),
    base: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe("Check this branch's commits since it forked from this branch or commit"),
    ...PAGING,
  },
  async run(cwd, { staged, base, offset, max_tokens }) {
    if (staged && base) throw new UserError("Give staged or base, not both.");
    const result = await examineChange(await findRepo(cwd), { staged, base }, { partial: true });
    if (result.unreadCommits > 0) readRestInBackground(cwd);
    const [conflicts, warnings] = [distinctConflicts(result.conflicts), checkWarnings(result)];
    const total = conflicts.length;
    if (total === 0)
      return [
        `No conflict was found in ${count(result.checkedFiles, "changed file")} of code.`,
        ...warnings,
      ].join(" ");
    if (offset >= total) throw new UserError(`The offset is past the ${count(total, "conflict")}.`);
    const frame: AnswerFrame = {
      lead: [`Found ${count(total, "conflict")}.`, CONFLICT_ADVICE, ...warnings].join(" "),
      rest: (shown) =>
        offset + shown < total
          ? `Left out: ${total - offset - shown} more. Call again with offset=${offset + shown}, or a larger max_tokens.`
          : "",
    };
    const shown = itemsThatFit(frame, conflicts.slice(offset), max_tokens, conflictBlock);
    return renderAnswer(frame, shown.map(conflictBlock));
  },
});
