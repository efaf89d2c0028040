import type { ConversationEvent } from "@whytrail/coding-agents";
import { readChoice } from "./choices.ts";
import { type Passage, readPassages } from "./passages.ts";
import { anyPhrase } from "./phrases.ts";

export interface Candidate extends Passage {
  from: "plan" | "said" | "choice";
  /** Its event's index. */
  position: number;
}

/** A longer text is a pasted document. */
const LONGEST_TEXT = 100_000;
const retracts = anyPhrase(
  "i (was wrong|misread|misdiagnosed)",
  "(diagnosis|analysis|assumption|theory|hypothesis) was (wrong|incorrect)",
  "(was|is)( not|n't) the (root |real |actual |)(cause|problem|issue)",
  "the (real|actual) (cause|root cause|problem|issue|bug)",
  "(red herring|scratch that|false positive)",
  "(that|this|the fix) did(n't| not) (fix|work|help)",
  "我(之前|)(判断|分析|理解|搞|弄|)错了",
  "(真正的原因|真正的问题|真正的根因|不是原因|不是根本原因)",
);

const givesReason = ({ problem, cause, why, rejected }: Passage): boolean =>
  Boolean(problem || cause || why) || rejected.length > 0;

/** Every structured passage that still stood at the end: a later plan replaces a plan, and a retraction a diagnosis. */
export function findCandidates(events: readonly ConversationEvent[]): Candidate[] {
  const lastPlan = events.findLastIndex(({ kind }) => kind === "plan");
  // Only what follows the first passage is searched.
  let retracted: number | undefined;
  const isRetracted = (position: number): boolean => {
    retracted ??= events.findLastIndex(
      (event, at) => at > position && event.kind === "said" && retracts(event.text),
    );
    return position < retracted;
  };
  return events.flatMap((event, position) => {
    const placed = (passages: Passage[], from: Candidate["from"]): Candidate[] =>
      passages.map((passage) => ({ ...passage, from, position }));
    if (event.kind === "choice") return placed(readChoice(event), "choice");
    if ((event.kind !== "said" && position !== lastPlan) || !("text" in event)) return [];
    if (event.text.length > LONGEST_TEXT) return [];
    const passages = readPassages(event.text, event.kind === "plan");
    const stands = ({ cause }: Passage): boolean =>
      (event.kind === "plan" && !cause) || !isRetracted(position);
    return placed(passages.filter(givesReason).filter(stands), event.kind);
  });
}
