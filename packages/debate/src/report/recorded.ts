import { type RunDecision, type RunHome, type RunState, readEvents } from "@whytrail/engine";
import * as z from "zod/mini";

const notedSchema = z.array(
  z.object({
    title: z.string(),
    rationale: z.string(),
    rejected_alternatives: z.array(z.object({ option: z.string(), reason: z.string() })),
    tradeoffs: z.array(z.string()),
    risk: z.optional(z.string()),
  }),
);

/** The decisions of the present result as they were recorded, with the user's edits. An older log does not hold them. */
export function recordedDecisions(home: RunHome, { id, recorded_at }: RunState): RunDecision[] {
  if (!recorded_at) return [];
  const events = readEvents(home, id);
  return events
    .slice(events.findLastIndex(({ type }) => type === "started"))
    .flatMap((event) => (event.type === "noted" && notedSchema.safeParse(event.decisions).data) || [])
    .map(({ title, rationale, rejected_alternatives, tradeoffs, risk }) => ({
      title,
      reason: rationale,
      rejected: rejected_alternatives.map(({ option, reason }) => ({ option, why: reason })),
      tradeoffs,
      risks: risk?.split("\n").filter(Boolean) ?? [],
    }));
}
