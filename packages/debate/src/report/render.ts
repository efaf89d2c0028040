import { type Recorded, recordedSection } from "@whytrail/engine";
import { answerId } from "@whytrail/search/answer";
import { oneLine } from "@whytrail/system/wording";
import type { DebateDecision, DebateResult, DebateRound } from "../schema.ts";
import { debateDecisions } from "./decisions.ts";

const LINE_LENGTH = 1000;
const STATES = { unanswered: "unanswered", answered: "answered, not confirmed", settled: "settled" };

/** The result as Markdown. A model's words are quoted or kept to one line, so they cannot pass for a section. */
export function renderDebate(result: DebateResult, recorded?: Recorded): string {
  const { rounds, final_proposal, disagreements, cited, violations } = result;
  const side = (name: string): string => (result.layer === "fullstack" ? `, ${name}` : "");
  const rows = result.table.map(
    (row) =>
      `| ${row.round} ${row.closing ? "closing ruling" : row.kind}${side(row.side)} | ${cell(row.agent)} | ${cell(row.point)} |`,
  );
  return [
    `# Debate: ${oneLine(result.topic, 200)}`,
    result.conclusion,
    result.unheard &&
      `This is from before your last remark, which Continue sends again: ${oneLine(result.unheard, LINE_LENGTH)}`,
    `Stopped after ${rounds.at(-1)?.round ?? 0} of at most ${result.max_rounds} rounds: \`${result.stop_reason}\`.`,
    recorded && recordedSection(recorded),
    ...(recorded ? [] : debateDecisions(result)).map((decision) =>
      list(
        `${result.consensus ? "Decision" : "Proposed decision"}${side(decision.side)}`,
        decisionBullets(decision),
      ),
    ),
    `## Final proposal\n\n${final_proposal?.replace(/^/gm, "> ") ?? "None."}`,
    list(
      "Disagreements",
      disagreements.map((one) => `${one.text} (round ${one.round}${side(one.side)}; ${STATES[one.state]})`),
    ),
    ["## Rounds\n", "| Round | Agent | Point |", "| --- | --- | --- |", ...rows].join("\n"),
    list(
      "Your remarks",
      (result.remarks ?? []).map(({ after, text }) => `After round ${after}: ${text}`),
    ),
    list(
      "Past decisions cited",
      cited.map(({ id, title, commit }) => `${answerId(id)}: ${title}${commit ? ` (commit ${commit})` : ""}`),
    ),
    list("Stand-ins", standIns(rounds)),
    list(
      "Violations",
      violations.map(({ round, kind, message }) => `Round ${round}, \`${kind}\`: ${message}`),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function decisionBullets({ title, reason, rejected, tradeoffs, risks }: DebateDecision): string[] {
  return [
    `Title: ${title}`,
    `Reason: ${reason}`,
    ...rejected.map(({ option, why }) => `Rejected: ${option} (${why})`),
    ...tradeoffs.map((tradeoff) => `Tradeoff: ${tradeoff}`),
    ...risks.map((risk) => `Open risk: ${risk}`),
  ];
}

function standIns(rounds: readonly DebateRound[]): string[] {
  const lines = rounds.flatMap(({ round, turns }) =>
    turns.flatMap(({ agent, substituted, degraded }) => [
      substituted &&
        `Substituted: ${degraded?.agent ?? agent} for ${substituted.wanted}. ${substituted.reason}`,
      degraded &&
        `Degraded in round ${round}: ${degraded.agent ?? "the agent"} failed ${degraded.attempts} times, then ${agent} had one try. ${oneLine(degraded.reason, LINE_LENGTH)}`,
    ]),
  );
  return [...new Set(lines.filter((line) => line !== undefined))];
}

function list(title: string, items: readonly string[]): string {
  const lines = items.map((item) => `- ${item.replace(/\s+/g, " ")}`);
  return lines.length > 0 ? `## ${title}\n\n${lines.join("\n")}` : "";
}

const cell = (text: string): string => oneLine(text, LINE_LENGTH).replace(/[\\|]/g, "\\$&");
