import type { ConversationEvent } from "@whytrail/coding-agents";
import { readChoice } from "./choices.ts";
import { type Passage, readPassages } from "./passages.ts";

export interface Candidate extends Passage {
  from: "plan" | "said" | "choice";
  /** Its event's index. */
  position: number;
}

/** A longer text is a pasted document. */
const LONGEST_TEXT = 100_000;
const RETRACTION =
  /\b(?:I was wrong|I misread|I misdiagnosed|my (?:earlier |previous |initial |first )?(?:diagnosis|analysis|assumption|theory|hypothesis) was (?:wrong|incorrect)|(?:was|is)(?: not|n't) the (?:real |actual |root )?(?:cause|problem|issue)|the (?:real|actual) (?:root )?(?:cause|problem|issue|bug)|red herring|scratch that|false positive|(?:that|this|the fix) (?:didn't|did not) (?:fix|work|help))\b|我(?:之前)?(?:判断|分析|理解|搞|弄)?错了|真正的(?:原因|问题|根因)|不是(?:根本)?原因/i;

const givesReason = ({ problem, cause, why, rejected }: Passage): boolean =>
  Boolean(problem || cause || why) || rejected.length > 0;

/** Every structured passage that still stood at the end: a later plan replaces a plan, and a retraction a diagnosis. */
export function findCandidates(events: readonly ConversationEvent[]): Candidate[] {
  const lastPlan = events.findLastIndex(({ kind }) => kind === "plan");
  // The pattern is slow to compile, so it meets only what follows the first passage.
  let retracted: number | undefined;
  const isRetracted = (position: number): boolean => {
    retracted ??= events.findLastIndex(
      (event, at) => at > position && event.kind === "said" && RETRACTION.test(event.text),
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
