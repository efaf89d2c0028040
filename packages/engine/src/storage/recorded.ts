import { bugSchema, decisionSchema } from "@whytrail/history";
import * as z from "zod/mini";
import { bullets, section } from "../markdown.ts";
import { decisionLines, type RunDecision } from "../reply/decisions.ts";
import type { RunHome } from "./home.ts";
import { readEvents } from "./log.ts";

export interface Recorded {
  decisions: RunDecision[];
  bugs: Pick<z.infer<typeof bugSchema>, "symptom" | "root_cause" | "fix" | "lesson">[];
}

/**
 * What a run has recorded and not taken back, with the user's edits. Undefined if there is nothing, or if the log is
 * of the first release, which does not hold it.
 */
export function readRecorded(home: RunHome, id: string): Recorded | undefined {
  const events = readEvents(home, id);
  const noted = events
    .slice(events.findLastIndex(({ type }) => type === "withdrawn") + 1)
    .filter((event) => event.type === "noted");
  const decisions = noted
    .flatMap((event) => z.array(decisionSchema).safeParse(event.decisions).data ?? [])
    .map(({ title, rationale, rejected_alternatives, tradeoffs, risk }) => ({
      title,
      reason: rationale,
      rejected: rejected_alternatives.map(({ option, reason }) => ({ option, why: reason })),
      tradeoffs,
      risks: risk?.split("\n").filter(Boolean) ?? [],
    }));
  const bugs = noted
    .flatMap((event) => z.array(bugSchema).safeParse(event.bugs).data ?? [])
    .map(({ symptom, root_cause, fix, lesson }) => ({ symptom, root_cause, fix, lesson }));
  return decisions.length + bugs.length > 0 ? { decisions, bugs } : undefined;
}

/** What was recorded, as a Markdown list. */
export function recordedList({ decisions, bugs }: Recorded): string {
  const bugLines = bugs.map(({ symptom, root_cause, fix, lesson }) => {
    const parts = Object.entries({ Bug: symptom, Cause: root_cause, Fix: fix, Lesson: lesson });
    const lines = bullets(parts.flatMap(([label, text]) => (text ? `${label}: ${text}` : [])));
    return lines.replaceAll("\n", "\n  ");
  });
  return [...bugLines, ...decisions.map(decisionLines)].join("\n");
}

export const recordedSection = (recorded: Recorded): string => section("As recorded", recordedList(recorded));
