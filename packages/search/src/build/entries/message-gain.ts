import { unusedMessageLines } from "@whytrail/entry-builder";
import { extractMessage } from "@whytrail/extract";
import { hasCause, hasReason, type NormalEntry, saysWhy, withoutTrailers } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { MAX_MESSAGE } from "../commits/commit-log.ts";
import { allText } from "./entry-text.ts";
import { redactForIndex } from "./redact-entry.ts";

/**
 * `record` with what its commit's message says and none of `told`, the commit's entries, does: reasons as findings, and
 * any other line as `rest_of_message`. Undefined when the message adds nothing.
 */
export function withMessageGain(
  record: NormalEntry,
  told: readonly NormalEntry[],
  message: string,
  redactor: Redactor,
): NormalEntry | undefined {
  const said = allText(told.map(({ entry }) => [entry.summary, entry.decisions, entry.bugs, entry.tests]));
  const isUntold = (text: string): boolean => unusedMessageLines(text.split("\n"), said) !== "";
  const isExplained = told.some(({ entry }) => saysWhy(entry));
  if (isExplained && !isUntold(message)) return undefined;

  const [subject = "", ...body] = redactor
    .text(withoutTrailers(message))
    .slice(0, MAX_MESSAGE)
    .trim()
    .split("\n");
  // A host's squash repeats each commit's message. What an entry tells is not read again, but each "* subject" stays,
  // so that no commit's body falls to the one before it.
  const paragraphs = body
    .join("\n")
    .split(/\n[ \t]*\n/)
    .filter((paragraph) => (paragraph.startsWith("* ") && !paragraph.includes("\n")) || isUntold(paragraph));
  const found = extractMessage([subject, ...paragraphs].join("\n\n"));
  const isNew = (reason: unknown): boolean => !isExplained || isUntold(allText(reason));
  const decisions = found.decisions.filter(
    (decision) => hasReason(decision) && isNew([decision.rationale, decision.rejected_alternatives]),
  );
  const bugs = found.bugs.filter((bug) => hasCause(bug) && isNew(bug.root_cause));
  const rest = unusedMessageLines(
    [subject, ...body],
    allText([said, told.map(({ extras }) => extras), decisions, bugs]),
  );
  if (decisions.length + bugs.length === 0 && !rest) return undefined;

  const { entry, extras } = record;
  const earlier = typeof extras?.rest_of_message === "string" ? `${extras.rest_of_message}\n` : "";
  // The same decision or bug, stored without its reason, gives way.
  const titles = new Set([...decisions.map(({ title }) => title), ...bugs.map(({ symptom }) => symptom)]);
  const gained: NormalEntry = {
    ...record,
    entry: {
      ...entry,
      decisions: [
        ...entry.decisions.filter(
          (one) => one.source !== "message" || hasReason(one) || !titles.has(one.title),
        ),
        ...decisions,
      ],
      bugs: [
        ...entry.bugs.filter((one) => one.source !== "message" || hasCause(one) || !titles.has(one.symptom)),
        ...bugs,
      ],
    },
    ...(rest && { extras: { ...extras, rest_of_message: earlier + rest } }),
  };
  return redactForIndex(gained, redactor);
}
