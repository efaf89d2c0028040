import type { NormalEntry } from "@whytrail/history";

const MAX_REASONS = 8;
/** A model reads 128 tokens, which is far less. */
const MAX_LENGTH = 2000;
const MAX_PIECES = 100;

/** Without addresses, numbers of pull requests and Markdown's marks. */
function clean(text: string): string {
  return text
    .slice(0, 4 * MAX_LENGTH)
    .replace(/https?:\/\/\S+|\(?\[?#\d+\]?\)?|[`*]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Leaves out a piece that another contains: a decision's title often repeats the summary. */
function join(pieces: string[]): string {
  let kept: string[] = [];
  for (const piece of pieces.slice(0, MAX_PIECES)) {
    if (piece && !kept.some((other) => other.includes(piece)))
      kept = [...kept.filter((other) => !piece.includes(other)), piece];
  }
  return kept.join(". ").slice(0, MAX_LENGTH);
}

/**
 * What is embedded of an entry: each reason with its titles, and the whole. Vectors are found by these texts, so a
 * change here makes every user embed their history again.
 */
export function textsOf({ entry, extras }: NormalEntry): string[] {
  const decided = entry.decisions.map(({ title, rationale, rejected_alternatives }) => {
    const rejected = rejected_alternatives.map(({ option, reason }) => `Not ${option}: ${reason ?? ""}`);
    return [title, [rationale, ...rejected].join(" ").trim()];
  });
  const reasons = [...decided, ...entry.bugs.map(({ symptom, root_cause }) => [symptom, root_cause])]
    .filter(([, reason]) => reason)
    .map((pair) => pair.map(clean));
  const facts = entry.decisions.filter(({ rationale }) => !rationale).map(({ title }) => clean(title));
  const rest = typeof extras?.rest_of_message === "string" ? clean(extras.rest_of_message) : "";
  const summary = clean(entry.summary);
  const parts = reasons.slice(0, MAX_REASONS).map((reason) => join([summary, ...reason]));
  const whole = join([summary, ...reasons.flat(), rest, ...facts]) || entry.summary.slice(0, MAX_LENGTH);
  return [...new Set([...parts, whole])];
}
