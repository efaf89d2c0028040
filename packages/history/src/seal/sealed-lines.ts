import { type Commit, commitMessage } from "@whytrail/git";
import { counted } from "../wording.ts";
import type { SealContext } from "./context.ts";
import type { Plan } from "./plan.ts";
import { shortId } from "./report.ts";

export function sealedLine(oid: string, { description }: Plan): string {
  const { decisions = [], bugs = [] } = description?.entry ?? {};
  const held = [
    decisions.length > 0 && counted(decisions.length, "decision"),
    bugs.length > 0 && counted(bugs.length, "bug"),
  ];
  const detail = held.filter(Boolean).join(", ");
  return `sealed as ${shortId(oid)}${detail && ` (${detail})`}`;
}

export function warnings({ redactor, configError }: SealContext, head: Commit, plan: Plan): string[] {
  const message = commitMessage(head);
  return [
    configError && `${configError} Notes wait until it is mended.`,
    plan.description?.entry &&
      redactor.text(message) !== message &&
      "the commit message seems to hold a secret. The entry is redacted, the message is not: amend it before you push",
    plan.notesOverBudget > 0 &&
      `${counted(plan.notesOverBudget, "note")} did not fit the entry's 256 KB, and stayed in session.log`,
  ].filter((line) => typeof line === "string");
}
