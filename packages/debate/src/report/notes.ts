import type { NoteInput } from "@whytrail/capture";
import { decisionNote, stripMarkdown } from "@whytrail/engine";
import type { DebateResult } from "../schema.ts";
import { debateDecisions } from "./decisions.ts";
import { SIDE_NAMES } from "./outcome.ts";

const TOPIC_LENGTH = 300;

export function debateNotes(result: DebateResult): NoteInput[] {
  const { topic, layer, consensus, conclusion } = result;
  return debateDecisions(result).map((decision) => ({
    ...decisionNote(decision),
    // Lists show the title alone, where an open proposal must not look decided.
    decision: `${consensus ? "" : "Proposed, no consensus: "}${layer === "fullstack" ? `${SIDE_NAMES[decision.side]}: ` : ""}${decision.title}`,
    reason: [decision.reason, `From a debate on: ${stripMarkdown(topic, TOPIC_LENGTH)}`, conclusion]
      .filter(Boolean)
      .join("\n\n"),
  }));
}
