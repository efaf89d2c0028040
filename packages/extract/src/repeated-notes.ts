import type { Bug, Decision } from "@whytrail/history";
import type { Findings } from "./findings.ts";
import { explanatoryProse } from "./message/explanation.ts";
import { BULLET, paragraphs } from "./message/text.ts";

/** A shorter reason, such as "simpler", may well be given for two different things. */
export const SHORTEST_REASON = 10;

/** Text in a form to compare: without spaces, punctuation, capitals, and the "because" that parsing a message drops. */
export function comparableText(text: string): string {
  return text.toLowerCase().replace(/because|since|因为|[\s.,;:。，；：]/g, "");
}

const isList = (paragraph: string): boolean => BULLET.test(paragraph);
const isFromMessage = ({ source }: Decision | Bug): boolean => source === "message" || source === "model";
const isNoted = ({ source }: Decision | Bug): boolean => source === "note" || source === "run";

/** A reason that the message repeats from a note is kept once, in the note. The subject is kept as the summary. */
export function withoutRepeatedNotes(findings: Findings, summary: string): Findings {
  const [decided, fixed] = [findings.decisions.filter(isNoted), findings.bugs.filter(isNoted)];
  if (decided.length + fixed.length === 0) return findings;
  const causes = fixed.map(({ root_cause }) => comparableText(root_cause));
  const reasons = [...decided.map(({ rationale }) => comparableText(rationale)), ...causes];
  const titles = [summary, ...decided.map(({ title }) => title)].map(comparableText);
  const isAmong = (texts: string[], text: string): boolean => {
    const said = comparableText(text);
    return said.length >= SHORTEST_REASON && texts.some((one) => one.includes(said));
  };
  const decisions = findings.decisions.flatMap((decision) => {
    const { title, rationale, tradeoffs, assumptions, rejected_alternatives, side_effects } = decision;
    if (!isFromMessage(decision) || !titles.some((one) => one.includes(comparableText(title))))
      return decision;
    const parts = paragraphs(rationale);
    const rest = parts.filter((part) => !isAmong(reasons, part));
    if (rest.length === parts.length) return decision;
    // Any prose that is left is kept, however short: "Only on Safari" still qualifies the note's reason.
    const left = rest.every(isList) ? explanatoryProse(rest.join("\n\n"), summary) : rest.join("\n\n");
    if (left) return { ...decision, rationale: left };
    const hasMore = [tradeoffs, assumptions, rejected_alternatives, side_effects].some(
      ({ length }) => length > 0,
    );
    return hasMore || decision.risk ? decision : [];
  });
  const symptoms = [summary, ...fixed.map(({ symptom }) => symptom)].map(comparableText);
  const addsNothing = ({ symptom, root_cause, fix, lesson }: Bug): boolean =>
    !fix &&
    !lesson &&
    isAmong(causes, root_cause) &&
    symptoms.some((one) => one.includes(comparableText(symptom)));
  const bugs = findings.bugs.filter((bug) => !isFromMessage(bug) || !addsNothing(bug));
  return { ...findings, decisions, bugs };
}
