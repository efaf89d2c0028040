import type { Candidate } from "./candidates.ts";
import type { CommitFacts } from "./commit.ts";
import { countIn, namesOf, shareIn, wordsOf } from "./terms.ts";

/** The shares of a passage's words that must be in the commit's edits. Agents echo a diagnosis in comments and tests. */
const IN_EDITS = { plan: 0.33, choice: 0.2, said: 0.3, oneOfSeveral: 0.6 };
/** The shares of the subject's words that must be in a passage. */
const OF_SUBJECT = { plan: 0.5, choice: 0.25, said: 0.33, oneOfSeveral: 0.6 };
/** With this share of its words in the message, a passage adds nothing. */
const REPEATED = 0.55;

const kindOf = ({ isOneOfSeveral, from }: Candidate) => (isOneOfSeveral ? "oneOfSeveral" : from);

export const reasonWords = ({ problem, cause, why, rejected }: Candidate): Set<string> =>
  wordsOf([problem, cause, why, ...rejected.map(({ option, reason }) => `${option} ${reason}`)].join("\n"));

const titledWords = ({ title, problem, cause, why, rejected }: Candidate): Set<string> =>
  wordsOf([title, problem || cause || why ? [problem, cause, why] : rejected.map(Object.values)].join("\n"));

/** Whether it was written after the last edit and in the same turn: a report on finished work. */
const isReport = ({ position }: Candidate, { edits, prompts }: CommitFacts): boolean => {
  const last = edits.at(-1) ?? position;
  return last < position && !prompts.some((prompt) => prompt > last && prompt < position);
};

/** How well the commit's edits bear a passage out. At 0 it is about something else, or was never acted on. */
export function fitWithEdits(candidate: Candidate, commit: CommitFacts): number {
  const reports = candidate.from === "said" && isReport(candidate, commit);
  if (!reports && !commit.edits.some((edit) => edit > candidate.position)) return 0;
  const share = shareIn(titledWords(candidate), commit.words);
  if (share < IN_EDITS[kindOf(candidate)]) return 0;
  // A plan was agreed to, and a report knows how the work ended.
  return share + (candidate.from === "plan" ? 1 : 0) + (reports ? 0.2 : 0);
}

/** A subject such as "wip" says nothing, so the edits must show that the commit did nearly all that was described. */
function isCarriedOut(candidate: Candidate, commit: CommitFacts): boolean {
  const names = namesOf(candidate.about);
  const isWhole = countIn(names, commit.names) >= 3 && shareIn(names, commit.names) >= 0.65;
  const isOnlyWork = !commit.prompts.some((at) => at > (commit.edits[0] ?? 0) && at < candidate.position);
  const isSure = candidate.from === "plan" || (isReport(candidate, commit) && isOnlyWork);
  return isWhole && isSure && !candidate.isOneOfSeveral;
}

export const repeatsMessage = (candidate: Candidate, commit: CommitFacts): boolean =>
  shareIn(reasonWords(candidate), commit.messageWords) >= REPEATED;

/** Tells the commit that a plan was made for from the others that follow it, and a review's finding from the rest. */
export function fitsSubject(candidate: Candidate, commit: CommitFacts): boolean {
  const ofSubject = shareIn(commit.subjectWords, titledWords(candidate));
  return ofSubject >= OF_SUBJECT[kindOf(candidate)] || isCarriedOut(candidate, commit);
}
