import type { ConversationEvent } from "@whytrail/coding-agents";
import type { Candidate } from "./candidates.ts";
import type { CommitFacts } from "./commit.ts";
import { countIn, namesOf, shareIn, wordsOf } from "./terms.ts";

/** How surely a passage is about this commit. At 0 it is not quoted. */
export function relevance(
  candidate: Candidate,
  events: readonly ConversationEvent[],
  commit: CommitFacts,
): number {
  const { title, problem, cause, why, position, isOneOfSeveral } = candidate;
  const quote = [title, problem, cause, why].join("\n");
  const words = wordsOf(quote);
  const inEdits = shareIn(words, commit.words);
  const ofSubject = shareIn(commit.subjectWords, words);
  const firstEdit = commit.edits[0] ?? events.length;
  const isSpent = events.slice(position, firstEdit).some(({ kind }) => kind === "committed");
  if (isSpent || isOneOfSeveral) return ofSubject >= 0.6 ? ofSubject : 0;
  return ofSubject >= 0.3 || inEdits >= 0.5 || countIn(namesOf(quote), commit.names) > 1
    ? ofSubject + inEdits
    : 0;
}
