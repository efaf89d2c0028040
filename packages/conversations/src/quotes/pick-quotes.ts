import type { ConversationEvent } from "@whytrail/coding-agents";
import { type Findings, newBug, newDecision, sentences } from "@whytrail/extract";
import { type Candidate, findCandidates } from "./candidates.ts";
import { type CommitFacts, type QuotedCommit, readCommit } from "./commit.ts";
import { withoutHomePaths } from "./home-paths.ts";
import { fitsSubject, fitWithEdits, reasonWords, repeatsMessage } from "./relevance.ts";
import { shareIn } from "./terms.ts";

export type Quotes = Pick<Findings, "decisions" | "bugs">;

const MOST_IN_PREVIEW = 6;
const MOST_QUOTES = 3;
/** With this share of their words in common, two passages say the same. */
const SAME_MATTER = 0.6;

/** The passages that the edits bear out, best first, and each matter once. */
function rank(candidates: Candidate[], commit: CommitFacts): Candidate[] {
  const fitting = candidates
    .map((candidate) => ({ candidate, fit: fitWithEdits(candidate, commit), words: reasonWords(candidate) }))
    .filter(({ fit }) => fit > 0)
    .sort((one, other) => other.fit - one.fit || other.candidate.position - one.candidate.position);
  const kept: typeof fitting = [];
  for (const one of fitting) {
    const repeats = kept.some(
      ({ words }) => Math.max(shareIn(words, one.words), shareIn(one.words, words)) >= SAME_MATTER,
    );
    if (!repeats && kept.push(one) === MOST_IN_PREVIEW) break;
  }
  return kept.map(({ candidate }) => candidate);
}

/** An agent tells its diagnosis again as it works, in other words. So only the best plan or message is quoted. */
function narrow(ranked: Candidate[], commit: CommitFacts): Candidate[] {
  const fitting = ranked.filter((candidate) => fitsSubject(candidate, commit));
  const best = fitting.find(({ from }) => from !== "choice");
  return fitting
    .filter(({ from, position }) => from === "choice" || position === best?.position)
    .filter((candidate) => !repeatsMessage(candidate, commit))
    .slice(0, MOST_QUOTES);
}

/**
 * The few passages of one commit's stretch of a conversation that give a reason for that commit, word for word. A
 * message only ever takes passages away, so a preview without one shows all that the commit may store. The caller
 * redacts them, and names the conversation.
 */
export function pickQuotes(events: readonly ConversationEvent[], quoted: QuotedCommit): Quotes {
  const quotes: Quotes = { decisions: [], bugs: [] };
  const candidates = findCandidates(events);
  if (candidates.length === 0) return quotes;
  const commit = readCommit(events, quoted);
  const ranked = rank(candidates, commit);
  const clean = (text: string): string => withoutHomePaths(text, ...commit.roots);
  const source = "conversation";
  for (const { title, problem, cause, why, fix, rejected } of commit.subject
    ? narrow(ranked, commit)
    : ranked) {
    if (cause && rejected.length === 0) {
      const symptom = clean(problem || title || commit.subject);
      quotes.bugs.push(newBug({ symptom, root_cause: clean(cause), fix: clean(fix), source }));
      continue;
    }
    const rationale = clean([problem || why, cause].filter(Boolean).join("\n\n"));
    quotes.decisions.push(
      newDecision({
        title: clean(title || commit.subject) || sentences(rationale)[0] || "Rejected options",
        rationale,
        rejected_alternatives: rejected.map((one) => ({
          option: clean(one.option),
          reason: clean(one.reason),
        })),
        source,
      }),
    );
  }
  return quotes;
}
