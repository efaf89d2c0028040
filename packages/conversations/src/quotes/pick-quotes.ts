import type { ConversationEvent } from "@whytrail/coding-agents";
import { type Findings, newBug, newDecision } from "@whytrail/extract";
import { type Candidate, findCandidates } from "./candidates.ts";
import { type QuotedCommit, readCommit } from "./commit.ts";
import { withoutHomePaths } from "./home-paths.ts";
import { relevance } from "./relevance.ts";
import { shareIn, wordsOf } from "./terms.ts";

export type Quotes = Pick<Findings, "decisions" | "bugs">;

const MOST_QUOTES = 3;
/** With this share of its words in the message or in another quote, a quote adds nothing. */
const REPEATED = 0.7;
const SAME_MATTER = 0.45;

const reasonOf = ({ problem, cause, why, rejected }: Candidate): string =>
  [problem, cause, why, ...rejected.map(({ option, reason }) => `${option} ${reason}`)].join("\n");

/**
 * The few passages of one commit's stretch of a conversation that give a reason for that commit, word for word. The
 * caller redacts them, and names the conversation.
 */
export function pickQuotes(events: readonly ConversationEvent[], quoted: QuotedCommit): Quotes {
  const quotes: Quotes = { decisions: [], bugs: [] };
  const candidates = findCandidates(events);
  if (candidates.length === 0) return quotes;
  const commit = readCommit(events, quoted);
  const ranked = candidates
    .map((candidate) => ({ candidate, score: relevance(candidate, events, commit) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score || other.candidate.position - one.candidate.position);
  const clean = (text: string): string => withoutHomePaths(text, ...commit.roots);
  const taken: Set<string>[] = [];
  for (const { candidate } of ranked) {
    const words = wordsOf(reasonOf(candidate));
    if (words.size === 0 || shareIn(words, commit.messageWords) >= REPEATED) continue;
    if (taken.some((other) => Math.max(shareIn(words, other), shareIn(other, words)) >= SAME_MATTER))
      continue;
    const { problem, cause, why, fix, rejected } = candidate;
    const title = clean(candidate.title || commit.subject);
    const isBug = cause !== "" && rejected.length === 0;
    if (isBug) {
      const symptom = clean(problem || why) || title;
      quotes.bugs.push(
        newBug({ symptom, root_cause: clean(cause), fix: clean(fix), source: "conversation" }),
      );
    } else {
      quotes.decisions.push(
        newDecision({
          title: title || clean(problem || why).split(/(?<=[.。])\s|\n/)[0] || "Rejected options",
          rationale: clean([problem || why, cause].filter(Boolean).join("\n\n")),
          rejected_alternatives: rejected.map((one) => ({
            option: clean(one.option),
            reason: clean(one.reason),
          })),
          source: "conversation",
        }),
      );
    }
    if (taken.push(words) === MOST_QUOTES) break;
  }
  return quotes;
}
