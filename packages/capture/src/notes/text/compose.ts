import { escapeLabel, FENCE } from "@whytrail/extract";
import type { Redacted, Redactor } from "@whytrail/redact";
import { printable, UserError } from "@whytrail/system";
import type { NoteInput } from "../types.ts";
import { plainLines } from "./blocks.ts";
import { escapeTestResults, testResultLine } from "./test-results.ts";

export const MAX_NOTE_BYTES = 1024 * 1024;

/** A note's text: the free text, then a labelled line for each field. Throws when it is empty or too large. */
export function composeNote(input: NoteInput, redactor: Redactor): Redacted<string> {
  const { text = "", rejected = [], supersedes = [], files = [] } = input;
  const fields: [string, string | undefined][] = [
    ["Decision", input.decision],
    ...rejected.map((option): [string, string] => ["Alternatives", option]),
    ["Reason", input.reason],
    ...(input.tradeoffs ?? []).map((tradeoff): [string, string] => ["Tradeoff", tradeoff]),
    ["Risk", input.risk],
    ["Supersedes", supersedes.join(", ")],
    ["Bug", input.bug],
    ["Root cause", input.cause],
    ["Fix", input.fix],
    ["Lesson", input.lesson],
  ];
  // The reader drops colour codes, so one that is left in a model's text could hide a header or a label until then.
  const tidy = (value: string): string =>
    input.source ? trimmed(printable(trimmed(value))) : trimmed(value);
  const values = [text, ...fields.map(([, value]) => value ?? "")];
  if (Buffer.byteLength([...values, ...files].join("")) > MAX_NOTE_BYTES) {
    throw new UserError(
      "The note is over 1 MB, and was not saved. Shorten it, or commit the text as a file.",
    );
  }
  const tests = input.source === "run" ? (input.tests ?? []) : [];
  if (tests.length === 0 && !values.some((value) => tidy(value)))
    throw new UserError("The note is empty. Say what was decided, and why.");
  // Each value is redacted alone, so that a key block with no end does not take the labels after it along.
  const clean = (value = ""): string => redactor.text(tidy(value));
  const labelled = [...fields, ["Files", files.map(quotePath).join(", ")] as const]
    .map(([label, value]) => labelledLines(label, clean(value)))
    .filter(Boolean);
  const said = input.source
    ? escapeTestResults(clean(text).split("\n").map(escapeLabel).join("\n"))
    : clean(text);
  const free = labelled.length > 0 ? withFenceClosed(said) : said;
  const ran = tests.map(({ command, result }) =>
    testResultLine({ command: clean(command), result: clean(result) }),
  );
  return redactor.text([free, ...labelled, ...ran].filter(Boolean).join("\n"));
}

function trimmed(value: string): string {
  return plainLines(value).join("\n").trim();
}

function labelledLines(label: string, value: string): string {
  const [first, ...rest] = value.split("\n");
  return (
    value && [`**${label}**: ${first}`, ...rest.map((line) => line && `  ${escapeLabel(line)}`)].join("\n")
  );
}

/** Labels inside a code block are not read. */
function withFenceClosed(text: string): string {
  const fences = text.split("\n").filter((line) => FENCE.test(line));
  return fences.length % 2 === 0 ? text : `${text}\n${fences.at(-1)?.trim().slice(0, 3)}`;
}

function quotePath(path: string): string {
  return /^[\w./@+-]+$/.test(path) ? path : JSON.stringify(path);
}
