import type { Distilled } from "@whytrail/drafting";
import type { Bug, Decision } from "@whytrail/history";
import type { ConversationPlan, PlannedCommit } from "@whytrail/import";
import { describeConversation } from "@whytrail/search/answer";
import { count, formatCount } from "../output.ts";

export const gainingCommits = ({ commits }: ConversationPlan): PlannedCommit[] =>
  commits.filter(({ decisions, bugs }) => decisions.length + bugs.length > 0);

const subjectOf = ({ message }: PlannedCommit): string => message.trim().split("\n", 1)[0] ?? "";

export function commitJson(planned: PlannedCommit) {
  const { commit, conversations, decisions, bugs } = planned;
  const named = conversations.map(({ agent, id }) => ({ agent, id }));
  return { commit, subject: subjectOf(planned), conversations: named, decisions, bugs };
}

/** Every word that would be stored, since a yes publishes it with the next push. */
function partLines(part: Decision | Bug): string[] {
  const fields: string[][] =
    "title" in part
      ? [
          ["Decision", part.title],
          ["Reason", part.rationale],
          ...part.rejected_alternatives.map(({ option, reason }) => [
            "Rejected",
            reason ? `${option}: ${reason}` : option,
          ]),
        ]
      : [
          ["Bug", part.symptom],
          ["Cause", part.root_cause],
          ["Fix", part.fix],
        ];
  const how = part.source === "model" ? "Picked by a model" : "Quoted";
  return [
    `  ${how} from ${describeConversation(part)}`,
    ...fields.flatMap(([label, text]) => (text ? `    ${label}: ${text.replace(/\n+/g, "\n      ")}` : [])),
  ];
}

export function planLines(plan: ConversationPlan): string[] {
  const { found, other_projects, matched } = plan.conversations;
  if (found === 0) return ["No conversation of Claude Code, Codex or Gemini CLI was found on this machine."];
  const gaining = gainingCommits(plan);
  const others = other_projects > 0 ? ` (${formatCount(other_projects)} in other projects)` : "";
  return [
    ...gaining.flatMap((planned) => [
      `commit ${planned.commit.slice(0, 7)} ${subjectOf(planned)}`,
      ...[...planned.decisions, ...planned.bugs].flatMap(partLines),
      "",
    ]),
    `Of ${count(found, "conversation")}${others}, ${formatCount(matched)} made ${count(plan.commits.length + plan.forgotten, "commit")} of this branch.`,
    ...(plan.forgotten > 0 ? [`Left out ${count(plan.forgotten, "commit")} whose entry was forgotten.`] : []),
    gaining.length > 0
      ? `${count(gaining.length, "commit")} would gain a reason.`
      : "There is nothing to add.",
  ];
}

export function budgetLine({ agent, unasked, estimated_tokens, budget }: Distilled): string {
  const limits = [
    budget.minutes && count(budget.minutes, "minute"),
    budget.tokens && count(budget.tokens, "token"),
    budget.cost_usd && `$${budget.cost_usd}`,
  ];
  return (
    `Sending ${agent} what the coding agents said, redacted, takes ${count(unasked, "call")} ` +
    `and about ${count(estimated_tokens, "token")} of input. The budget is ${limits.filter(Boolean).join(", ")}.`
  );
}

export function spentLines({ spent, unproven }: Distilled): string[] {
  const cost = spent.cost_usd > 0 ? ` and $${spent.cost_usd.toFixed(2)}` : "";
  return [
    spent.calls > 0 && `Made ${count(spent.calls, "call")}, for ${count(spent.tokens, "token")}${cost}.`,
    unproven > 0 && `Left out ${count(unproven, "reason")} whose quote is not in the conversation.`,
  ].filter((line) => line !== false);
}
