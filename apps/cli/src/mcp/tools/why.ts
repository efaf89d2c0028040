import { type Explanation, explainCode, readRestInBackground } from "@whytrail/search";
import {
  byUsefulness,
  clipToTokens,
  commentsToShow,
  describeComment,
  historyWarnings,
  listAnswer,
  listFooter,
} from "@whytrail/search/answer";
import * as z from "zod";
import { pathInRepo } from "../../entries/repo-path.ts";
import { count } from "../../output.ts";
import { defineTool, PAGING, pathInput } from "../tool.ts";

const REMARK_TOKENS = 80;
const QUOTE_TOKENS = 140;
const line = z.int().min(1).optional();

export const whyTool = defineTool({
  name: "why",
  title: "Why is this code as it is?",
  description:
    "Call this BEFORE you edit, refactor or delete a file, above all when its code looks odd or needless. It gives " +
    "the recorded decisions, rejected options and past bugs behind that code, which the code does not show, so that " +
    "you do not undo a deliberate choice or retry what failed. It follows code through moves and refactors, and says when no reason was recorded.",
  alwaysLoad: true,
  input: {
    path: pathInput.describe("A file or folder: absolute, or from the project's folder"),
    start: line.describe("The first line, to ask about part of a file"),
    end: line.describe("The last line"),
    ...PAGING,
  },
  async run(cwd, { path, start, end, offset, max_tokens }) {
    const explanation = await explainCode(
      cwd,
      { path: await pathInRepo(cwd, path), start, end },
      { partial: true },
    );
    if (explanation.unread) readRestInBackground(cwd);
    const entries = explanation.entries.toSorted(byUsefulness);
    // Remarks can name files, which are someone's text too.
    const remarks = clipToTokens(explanation.remarks.join(" "), REMARK_TOKENS);
    const frame = {
      lead: [leadSentence(explanation), ...historyWarnings(explanation)].join(" "),
      remarks: [...quotes(explanation, offset === 0 ? max_tokens / 4 : 0), remarks && `Note: ${remarks}`]
        .filter(Boolean)
        .join("\n"),
      rest: listFooter(entries.length, offset),
    };
    return listAnswer(frame, entries.slice(offset), max_tokens);
  },
});

/** The first comments, in about this many tokens. */
function quotes({ comments, entries }: Explanation, tokens: number): string[] {
  const shown = commentsToShow(comments, entries).slice(0, Math.floor(tokens / (QUOTE_TOKENS / 2)));
  const each = Math.min(QUOTE_TOKENS, Math.floor(tokens / shown.length));
  return shown.map(
    (comment) =>
      `The code's own words, ${clipToTokens(`in ${describeComment(comment)}: ${comment.text}`, each)}`,
  );
}

function leadSentence({ explained, total }: Explanation): string {
  const found = `Found ${count(total, "entry", "entries")}.`;
  return explained ? found : `No reason was recorded for this code.${total > 0 ? ` ${found}` : ""}`;
}
