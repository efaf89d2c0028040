import type { WriteContext } from "@whytrail/history";
import { isOwnEntry } from "@whytrail/history";
import { type CommitQuotes, type QuotingCommit, quotesForCommit } from "../../quotes/for-commit.ts";
import { addMarks } from "../../quotes/marks.ts";
import { areConversationsOn } from "../../quotes/switch.ts";
import type { CommitCircumstances } from "../git/circumstances.ts";

export const NO_QUOTES: CommitQuotes = { quotes: [], marks: [], faults: [] };

/** The quotes that a commit takes. It never throws: a fault costs only the quotes. */
export async function dueQuotes(
  context: WriteContext,
  subject: QuotingCommit,
  situation?: CommitCircumstances,
): Promise<CommitQuotes> {
  const { commit, inherited } = subject;
  // Such a commit repeats changes that were made earlier, and brings their entries with it.
  const isCopy =
    commit.parents.length > 1 || situation?.picked || situation?.squashed || situation?.reverted.length;
  const isForeign = inherited.length === 1 && !inherited.every(isOwnEntry);
  // A run commits only its own work.
  const isRun = process.env.WHYTRAIL_ONLY_NOTES !== undefined;
  if (isCopy || isForeign || isRun || context.configError) return NO_QUOTES;
  try {
    if (!areConversationsOn(context.repo)) return NO_QUOTES;
    return commit.rawMessage.trim()
      ? await quotesForCommit(context, subject)
      : { ...NO_QUOTES, awaitsMessage: true };
  } catch (fault) {
    return { ...NO_QUOTES, faults: [fault] };
  }
}

/** Keeps later commits from repeating an entry's quotes. Returns the faults, since none may stop the commit. */
export function markQuotes(
  { repo }: WriteContext,
  { marks, faults }: CommitQuotes,
  entry: string | undefined,
): unknown[] {
  try {
    if (entry)
      addMarks(
        repo,
        marks.map((mark) => ({ ...mark, entry })),
      );
    return faults;
  } catch (fault) {
    return [...faults, fault];
  }
}
