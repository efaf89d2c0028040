import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  addNote,
  NOTES_BYTES,
  type NoteInput,
  noteBytes,
  removeNote,
  storeSuperseded,
} from "@whytrail/capture";
import { isEntryId } from "@whytrail/extract";
import { findRepo, type Repo } from "@whytrail/git";
import { getEntry } from "@whytrail/search";
import { escapeAsData } from "@whytrail/search/answer";
import { whyNoteIsNotTaken } from "@whytrail/setup";
import { UserError } from "@whytrail/system";
import * as z from "zod";
import { pathInRepo } from "../../entries/repo-path.ts";
import { describeSuperseded, findSuperseded, type Superseded } from "../../entries/superseded.ts";
import { keepAbandoned } from "../../notes/abandoned.ts";
import { NOTHING_NOTED, saysNothing } from "../../notes/no-answer.ts";
import { callingConversation } from "../conversation.ts";
import { defineTool, pathInput } from "../tool.ts";

const text = z.string().trim().min(1).max(10_000);

export const logDecisionTool = defineTool({
  name: "log_decision",
  title: "Record a decision",
  description:
    "Record a choice that you or the user made, with its real reason and the options turned down. Call it once for " +
    "each choice that a later reader might undo, before you commit; not for routine edits. Never invent a reason. " +
    "The note is redacted, and the commit of the work in hand stores it.",
  writes: true,
  input: {
    decision: text.describe("What was chosen, in one sentence"),
    reason: text.describe("Why"),
    rejected: z
      .array(z.strictObject({ option: text, reason: text.optional().describe("Why not") }))
      .max(20)
      .default([])
      .describe("The options that were considered and turned down"),
    risk: text.optional().describe("What could go wrong"),
    files: z
      .array(pathInput)
      .max(100)
      .default([])
      .describe(
        "The files that it is about. The note waits for a commit of one. Give them if others work in this checkout too",
      ),
    supersedes: z
      .array(text.max(200))
      .max(20)
      .default([])
      .describe("The decisions that this replaces, by ref, or by their entry's id or commit"),
    abandoned: z
      .boolean()
      .optional()
      .describe(
        "For a failed experiment, before you discard it: `decision` is what was tried, `reason` why it failed",
      ),
  },
  async run(cwd, input, meta) {
    if (saysNothing({ ...input, rejected: input.rejected.map(({ option }) => option) })) return NOTHING_NOTED;
    const repo = await findRepo(cwd);
    const files = await Promise.all(input.files.map(async (path) => (await pathInRepo(cwd, path)) || "."));
    const rejected = input.rejected.map(({ option, reason }) => {
      // A bar would be read as the end of the option.
      const name = option.replaceAll("|", "¦");
      return (reason ? `${name} | ${reason}` : name).replace(/\s+/g, " ");
    });
    const { abandoned, ...said } = { ...input, rejected, files };
    const replaced: Superseded[] = [];
    for (const id of input.supersedes) replaced.push(await toSupersede(repo, id, said));
    for (const { entry } of replaced) await storeSuperseded(repo, entry);
    const supersedes = replaced.flatMap(({ refs }) => refs);
    const aimed = replaced.map((one) => escapeAsData(describeSuperseded(one)));
    if (abandoned) return [(await keepAbandoned(repo, { ...said, supersedes })).said, ...aimed].join(" ");
    const note = await addNote(repo, { ...said, supersedes }, callingConversation(repo, meta));
    if (noteBytes(note) > NOTES_BYTES) {
      await removeNote(repo, note.id);
      throw new UserError("Nothing was noted, since an entry holds 256 KB at most. Shorten it.");
    }
    const missing = files.filter((path) => !existsSync(join(repo.root, path))).length;
    const isRedacted = note.text.includes("[REDACTED]") && !JSON.stringify(input).includes("[REDACTED]");
    return [
      `Noted for the next commit${files.length > 0 ? " of one of those files" : ""}. Until then, \`search\` and \`why\` do not show it.`,
      ...aimed,
      missing > 0 ? `Not in the work tree: ${missing} of the files. Check the paths.` : "",
      isRedacted ? "A secret in it was replaced by [REDACTED]." : "",
      await whyNoteIsNotTaken(repo),
    ]
      .filter(Boolean)
      .join(" ");
  },
});

async function toSupersede(repo: Repo, id: string, note: NoteInput): Promise<Superseded> {
  const found = (await getEntry(repo.root, id, { partial: true }))?.entry;
  if (found && isEntryId(found.context_id)) return findSuperseded(repo, id, note);
  const fault = found ? "is of a form that a note cannot refer to" : "names no entry, or several";
  throw new UserError(
    `Nothing was noted, since an id in supersedes ${fault}. \`search\` and \`why\` give ids.`,
  );
}
