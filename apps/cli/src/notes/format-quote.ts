import type { Quote } from "@whytrail/capture";
import { describeConversation } from "@whytrail/search/answer";
import { paint, printable } from "../output.ts";

/** Shows every field that the commit would store. */
export function formatQuote({ id, conversation, findings: { decisions, bugs } }: Quote): string {
  const fields = [
    ...decisions.flatMap(({ title, rationale, rejected_alternatives }) => [
      ["Decision", title],
      ["Reason", rationale],
      ...rejected_alternatives.map(({ option, reason }) => [
        "Rejected",
        reason ? `${option} | ${reason}` : option,
      ]),
    ]),
    ...bugs.flatMap(({ symptom, root_cause, fix }) => [
      ["Bug", symptom],
      ["Root cause", root_cause],
      ["Fix", fix],
    ]),
  ];
  const text = fields.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])).join("\n");
  const heading = `## [quote ${id.slice(0, 8)}] from ${describeConversation({ conversation })}`;
  return `${paint("cyan", heading)}\n${printable(text).replace(/^/gm, "> ")}`;
}

export function formatQuotes(quotes: readonly Quote[]): string {
  return [
    paint("yellow", "# Quotes that the next commit may take, if they fit its message"),
    ...quotes.map(formatQuote),
    "Drop one with `whytrail note drop <id>`.",
  ].join("\n\n");
}
