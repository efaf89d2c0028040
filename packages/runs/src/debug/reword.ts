import type { Question } from "../engine/schema.ts";
import { bullets, fenced, page } from "../markdown.ts";
import type { RunDecision } from "../prompt/decisions.ts";
import { decisionLines, readDecisions } from "../workflow/deliverables/decisions.ts";
import { type Case, isUnattended, show } from "./case.ts";
import type { Diagnosis } from "./schema.ts";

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

/** A label that the text has replaces all lines with that label, so that one line at a terminal can mend one field. */
function withEdits(decision: RunDecision, text: string): { edited?: RunDecision; problems: string[] } {
  const labelOf = (line: string) => /^[\s*-]*(\w+):/.exec(line)?.[1]?.toLowerCase();
  const given = text.split("\n");
  const old = decisionLines(decision).split("\n");
  const labels = ["decision", "reason", "rejected", "tradeoff", "risk"];
  if (!given.every((line) => !line.trim() || labels.includes(labelOf(line) ?? "")))
    return {
      problems: [
        `Begin each line with Decision:, Reason:, Rejected:, Tradeoff: or Risk:. You wrote: ${text}`,
      ],
    };
  const lines = labels.flatMap((label) =>
    ([given, old].map((all) => all.filter((line) => labelOf(line) === label)).find(([one]) => one) ?? []).map(
      (line) => line.trim(),
    ),
  );
  const { decisions, problems } = readDecisions(`## Decisions\n\n${lines.join("\n")}`);
  const [edited] = decisions;
  if (edited && decisions.length === 1 && problems.length === 0) return { edited, problems: [] };
  return { problems: [`${problems[0]?.text ?? "Give one decision."} You wrote: ${text}`] };
}

/** A commit that the run makes records the decision at once, so this is a person's only chance to change it. */
export function settleDecision(debugging: Case, diagnosis: Diagnosis): void {
  if (isUnattended(debugging)) return;
  let problems: string[] = [];
  for (let round = 1; diagnosis.decision; round++) {
    const { choice, text = "" } = debugging.run.ask(decisionQuestion(round, diagnosis.decision, problems));
    if (choice === "keep") return;
    const result = choice === "edit" ? withEdits(diagnosis.decision, text) : undefined;
    diagnosis.decision = result && (result.edited ?? diagnosis.decision);
    problems = result?.problems ?? [];
    show(debugging);
  }
}
