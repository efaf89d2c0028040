import { type NoteInput, noteFindings } from "@whytrail/capture";
import { isEntryId } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import { isStated, projectRedactor, splitRef } from "@whytrail/history";
import { aimAt, type FoundDecision, type FoundEntry } from "@whytrail/search";
import { shortId, shortRef } from "@whytrail/search/answer";
import { printable, UserError } from "@whytrail/system";
import { excerpt } from "@whytrail/system/wording";
import { requireEntry } from "./require-entry.ts";

const LONGEST_TITLE = 100;

/** What a reference in `supersedes` comes down to. */
export interface Superseded {
  entry: FoundEntry;
  /** Empty when the entry has no decision, and is replaced whole. */
  decisions: FoundDecision[];
  /** What to store. */
  refs: string[];
}

/** The decisions that `note` replaces, given a decision's ref, an entry's id or a commit. */
export async function findSuperseded(repo: Repo, typed: string, note: NoteInput): Promise<Superseded> {
  const entry = await requireEntry(repo.root, typed);
  if (!isEntryId(entry.context_id))
    throw new UserError("Another tool gave this entry an id of a form that a note cannot refer to.");
  const { key } = splitRef(typed);
  const standing = entry.decisions.filter((one) => one.status === "active" && isStated(one));
  const decisions = key
    ? entry.decisions.filter(({ id }) => id.endsWith(`.${key}`))
    : aimAt(
        standing.length > 0 ? standing : entry.decisions,
        noteFindings({ ...note, supersedes: [typed] }, projectRedactor(repo)).decisions,
      );
  if (key && decisions.length === 0) {
    const choices = entry.decisions.map((one) => `\n  ${nameDecision(one)}`).join("");
    throw new UserError(printable(`Entry ${shortId(entry.context_id)} has no decision ${key}.${choices}`));
  }
  const refs = decisions.length > 0 ? [...new Set(decisions.map(({ id }) => id))] : [entry.context_id];
  return { entry, decisions, refs };
}

const nameDecision = ({ id, title }: FoundDecision): string =>
  `${shortRef(id)} "${excerpt(title, LONGEST_TITLE)}"`;

/** Says which decisions were taken to be meant, and how to choose when that was all of several. */
export function describeSuperseded({ entry, decisions }: Superseded): string {
  const [only, another] = decisions;
  if (!only)
    return printable(`Supersedes entry ${shortId(entry.context_id)}, which has no decision, as a whole.`);
  if (!another) return printable(`Supersedes ${nameDecision(only)}.`);
  return printable(
    `Supersedes all ${decisions.length} decisions of that entry, since no one of them is clearly meant: ` +
      `${decisions.map(nameDecision).join(", ")}. A ref names one alone.`,
  );
}
