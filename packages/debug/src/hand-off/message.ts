import { formatMessage, proseBody } from "@whytrail/drafting";
import { oneLine } from "@whytrail/system/wording";
import type { DebugRecord, Handoff } from "../record/schema.ts";
import { handoffText } from "../text/sections.ts";

const BRANCH_WORDS = 6;
const FILLER = new Set(["a", "an", "the", "is", "of", "to", "in", "and", "when"]);

export const fixSubject = (subject: string): string =>
  formatMessage({ type: "fix", scope: "", subject, body: "" }, {});

const closingLine = ({ issue }: DebugRecord): string => (issue ? `Fixes ${issue.url}` : "");

export function fixCommitMessage(record: DebugRecord, handoff: Handoff, subject: string): string {
  const body = proseBody([handoff.root_cause, handoff.fix, handoff.tests].map((text) => oneLine(text, 2000)));
  return [fixSubject(subject), body, closingLine(record)].filter(Boolean).join("\n\n");
}

export const pullRequestBody = (record: DebugRecord, handoff: Handoff): string =>
  [handoffText(handoff), closingLine(record)].filter(Boolean).join("\n\n");

export function fixBranchName({ issue, problem, input_kind, diagnosis }: DebugRecord): string {
  const named = input_kind === "trace" ? (diagnosis?.root_cause ?? problem) : problem;
  const text = issue ? `${/\d+$/.exec(issue.id)?.[0] ?? ""} ${issue.title}` : named;
  const all = text
    .slice(0, 200)
    .toLowerCase()
    .match(/[\p{L}\p{N}]{1,20}/gu);
  const words = all?.filter((word) => !FILLER.has(word)) ?? [];
  return `fix/${words.slice(0, BRANCH_WORDS).join("-") || "bug"}`;
}
