import {
  bullets,
  decisionLines,
  fenced,
  page,
  type Question,
  REJECTED_FORM,
  type RunDecision,
  readRejected,
} from "@whytrail/engine";
import { type DebugContext, isUnattended, showProgress } from "../context.ts";
import type { Diagnosis } from "../record/schema.ts";

const LABELLED = /^[\s*-]*(decision|reason|rejected|tradeoff|risk)s?[:：](.*)/i;

const decisionQuestion = (round: number, decision: RunDecision, problems: string[]): Question => ({
  id: `decision-${round}`,
  text: "The commit's entry will have this decision. Record it as it is?",
  detail: page(bullets(problems), fenced(decisionLines(decision))),
  choices: [
    { value: "keep", label: "Record it" },
    { value: "edit", label: "Reword it", asks_for: "the lines to replace, such as Reason: …" },
    { value: "drop", label: "Commit the fix without it" },
  ],
});

/** Each label in `text` replaces that field alone, so that one line typed at a terminal is enough for an edit. */
function withEdits(decision: RunDecision, text: string): { edited?: RunDecision; problems: string[] } {
  const refused = (problem: string) => ({ problems: [`${problem} You wrote: ${text}`] });
  const given = new Map<string, string[]>();
  for (const line of text.split("\n").filter((one) => one.trim())) {
    const [, label, value = ""] = LABELLED.exec(line) ?? [];
    if (!label) return refused("Begin each line with Decision:, Reason:, Rejected:, Tradeoff: or Risk:.");
    const kept = /^(none)?$/i.test(value.trim()) ? [] : [value.trim()];
    given.set(label.toLowerCase(), [...(given.get(label.toLowerCase()) ?? []), ...kept]);
  }
  const [title, another] = given.get("decision") ?? [decision.title];
  const reason = given.get("reason")?.join(" ") ?? decision.reason;
  if (!title || another || !reason) return refused("Give one decision, with a reason.");
  const rejected = given.get("rejected")?.map(readRejected) ?? decision.rejected;
  if (!rejected.every((option) => option !== undefined)) return refused(REJECTED_FORM);
  const tradeoffs = given.get("tradeoff") ?? decision.tradeoffs;
  return {
    edited: { title, reason, rejected, tradeoffs, risks: given.get("risk") ?? decision.risks },
    problems: [],
  };
}

/** A commit that the run makes records the decision at once, so this is a person's only chance to change it. */
export function confirmDecision(debugging: DebugContext, diagnosis: Diagnosis): void {
  if (isUnattended(debugging)) return;
  let problems: string[] = [];
  for (let round = 1; diagnosis.decision; round++) {
    const { choice, text = "" } = debugging.run.ask(decisionQuestion(round, diagnosis.decision, problems));
    if (choice === "keep") return;
    const result = choice === "edit" ? withEdits(diagnosis.decision, text) : undefined;
    diagnosis.decision = result && (result.edited ?? diagnosis.decision);
    problems = result?.problems ?? [];
    showProgress(debugging);
  }
}
