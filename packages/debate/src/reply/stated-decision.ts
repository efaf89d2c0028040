import { correctValues, type RunDecision, runDecisionSchema, scanObjects } from "@whytrail/engine";

/** The DECISION label counts only before a JSON object, since a plan may head a paragraph of its own with the word. */
const LABEL = /^[ \t*_#-]{0,8}decision[*_]{0,2}[:：]?[*_\s]{0,12}(`{1,3}(?:json)?\s{0,12})?(?=\{)/gim;

interface Extracted {
  /** The reply without its decision. */
  rest: string;
  decision?: RunDecision;
  /** Why a decision that is there cannot be used. */
  fault?: string;
}

/** An architect's `DECISION: {…}`. Of several, the last counts. */
export function extractDecision(reply: string): Extracted {
  const label = [...reply.matchAll(LABEL)].at(-1);
  if (!label) return { rest: reply };
  const tail = reply.slice(label.index + label[0].length);
  const [span] = scanObjects(tail, []);
  if (span?.start !== 0) return { rest: reply, fault: "it is not valid JSON" };
  const after = tail.slice(span.end);
  const rest = reply.slice(0, label.index) + (label[1] ? after.replace(/^\s*`{1,3}/, "") : after);
  if (!span.value) return { rest, fault: span.fault ?? "it is not valid JSON" };
  const issues = runDecisionSchema.safeParse(span.value).error?.issues ?? [];
  const { data, error } = runDecisionSchema.safeParse(correctValues(span.value, issues));
  if (error) return { rest, fault: `it does not fit the form at ${error.issues[0]?.path.join(".")}` };
  return /^<[^<>]*>$/.test(data.title) ? { rest, fault: "it repeats the form" } : { rest, decision: data };
}
