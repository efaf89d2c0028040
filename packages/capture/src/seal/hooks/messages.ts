// What the hooks say about a commit, a line each.
import { type Commit, commitMessage } from "@whytrail/git";
import { type Bug, type ContextEntry, type Decision, hasReason, type WriteContext } from "@whytrail/history";
import { counted } from "@whytrail/system/wording";
import { logProblems } from "../../notes/storage/log-file.ts";
import type { SealPlan } from "../plan/plan.ts";
import { shortOid } from "./report.ts";

export const UPGRADE_LINE =
  "the entry is pending, because pre-commit does not run whytrail yet: run `whytrail init` once";

const isQuote = ({ source }: Decision | Bug): boolean => source === "conversation";
const countedQuotes = (count: number): string => `${counted(count, "quote")} from a conversation`;

export function contentsSuffix(entry: ContextEntry): string {
  const quotes = [...entry.decisions, ...entry.bugs].filter(isQuote).length;
  const decisions = entry.decisions.filter((part) => !isQuote(part));
  const bugs = entry.bugs.filter((part) => !isQuote(part));
  const reasoned = decisions.filter(hasReason).length;
  const held = [
    reasoned > 0 && counted(reasoned, "decision"),
    bugs.length > 0 && counted(bugs.length, "bug"),
    decisions.length > reasoned && counted(decisions.length - reasoned, "fact"),
    quotes > 0 && countedQuotes(quotes),
  ];
  const detail = held.filter(Boolean).join(", ");
  return detail && ` (${detail})`;
}

/** post-commit.sh prints the same line by itself. */
export const sealedLine = (oid: string, held: string): string => `sealed as ${shortOid(oid)}${held}`;

export function pendingLine(notes: number, quotes: number, why: string | undefined): string {
  const held = [notes > 0 && counted(notes, "note"), quotes > 0 && countedQuotes(quotes)].filter(Boolean);
  const cause = why ? ` (${why})` : "";
  return `the entry is pending${cause}, with ${held.join(" and ")}; a later commit or \`whytrail flush\` will store it`;
}

export function secretWarning({ redactor }: WriteContext, commit: Commit): string[] {
  const message = commitMessage(commit);
  return redactor.text(message) === message
    ? []
    : [
        "the commit message seems to hold a secret. The entry is redacted, the message is not: amend it before you push",
      ];
}

export function planWarnings(
  { configError, redactor, repo }: WriteContext,
  { notesOverBudget, notesPassed }: SealPlan,
): string[] {
  return [
    configError && `${redactor.text(configError)} Notes wait until it is mended.`,
    ...logProblems(repo).map((problem) => redactor.text(problem)),
    notesOverBudget > 0 &&
      `${counted(notesOverBudget, "note")} did not fit the entry's 256 KB, and stayed in session.log`,
    notesPassed > 0 &&
      `${counted(notesPassed, "note")} about other work ${notesPassed === 1 ? "is" : "are"} still waiting: see \`whytrail show\``,
  ].filter((line) => typeof line === "string");
}
