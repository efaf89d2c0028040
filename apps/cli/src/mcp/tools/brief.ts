import { findRepo } from "@whytrail/git";
import { readBrief, readRestInBackground } from "@whytrail/search";
import { pathInRepo } from "../../entries/repo-path.ts";
import { defineTool, PAGING, pathInput } from "../tool.ts";

export const briefTool = defineTool({
  name: "brief",
  title: "Decisions in force",
  description:
    "A folder's standing decisions and rejected options, by area, the most important first. " +
    "Call it before you start work in a part of the repository that is new to you.",
  input: {
    path: pathInput.optional().describe("A folder. Without it, the whole project"),
    max_tokens: PAGING.max_tokens,
  },
  async run(cwd, { path, max_tokens }) {
    const { text, unread } = await readBrief(await findRepo(cwd), {
      path: path && (await pathInRepo(cwd, path)),
      maxTokens: max_tokens,
      partial: true,
    });
    if (unread) readRestInBackground(cwd);
    return text;
  },
});
