import { isEntryId } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import type { ContextEntry } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { addNote } from "../notes/add.ts";
import { readConversationIds } from "../notes/conversation.ts";
import { isScratch, uncommittedFiles } from "../notes/git/changed-files.ts";
import { noteFindings } from "../notes/text/parse.ts";
import { storeReferenced } from "../seal/pending/superseded.ts";
import { keepStandIns, requireRoom, saveStandalone } from "./standalone-entry.ts";
import { withHistory } from "./with-history.ts";

export interface Replacement {
  /** It may hold its reason, after "because". */
  decision: string;
  reason?: string | undefined;
  /** Each is an option, or "option | why not". */
  rejected?: readonly string[] | undefined;
  /** The files of the work that goes against the old decision. By default, all that is uncommitted. */
  work?: readonly string[] | undefined;
  /** What the old decision was about. Without uncommitted work, the new one is about the same. */
  files?: readonly string[] | undefined;
}

export interface Superseded {
  entry: ContextEntry;
  /** The uncommitted files whose commit will store the new decision. With none, the next commit does. */
  waitsFor: string[];
}

/** A note with more files than this names none, and so is about all the work in hand. */
const MAX_NAMED_FILES = 20;
/** What is left of the command that a conflict prints, when it is run without being filled in. */
const EXAMPLE_WORDS = /^<?new decision(?:,|>|$)|because (?:…|\.{3}|reason)>?$/i;

/**
 * Replaces decisions at once, and commits nothing. With uncommitted work the new decision is a note for that work's
 * commit, and the entry only stands in for it until then.
 */
export function supersedeDecision(
  repo: Repo,
  ref: string | readonly string[],
  { work, files = [], ...said }: Replacement,
): Promise<Superseded> {
  return withHistory(repo, async (context, head) => {
    const supersedes = [ref].flat();
    if (!said.decision.trim()) throw new UserError("Say what is decided instead.");
    if (EXAMPLE_WORDS.test(said.decision.trim()))
      throw new UserError("Those are the example's words. Say what is decided instead, and why.");
    if (!supersedes.every(isEntryId))
      throw new UserError("Another tool gave this entry an id that a decision cannot refer to.");
    const changed = (await uncommittedFiles(repo)).filter((file) =>
      work ? work.includes(file.path) : !isScratch(file),
    );
    const waitsFor = changed.map(({ path }) => path);
    const about = waitsFor.length > 0 ? waitsFor : [...files];
    const input = { ...said, supersedes, files: about.length > MAX_NAMED_FILES ? [] : about };
    const findings = noteFindings(input, context.redactor);
    requireRoom(findings);
    await storeReferenced(context, supersedes, head.oid);
    await keepStandIns(repo, supersedes);
    const note =
      waitsFor.length > 0 ? await addNote(repo, input, readConversationIds(process.env)) : undefined;
    const entry = saveStandalone(
      context,
      { kind: "superseding", summary: findings.decisions[0]?.title ?? "", findings, files: about },
      note && { note: note.id, files: waitsFor },
    );
    return { entry, waitsFor };
  });
}
