// The words with which a search answers a question or admits that it cannot, for a terminal, an agent and a page.
import { counted, excerpt, lettersAndDigits } from "@whytrail/system/wording";
import type { EntryPage, FoundEntry, Standing, TrailStep } from "../types.ts";
import { shortRef, shortSha } from "./names.ts";
import { describeOrigin } from "./origin.ts";
import { bugPoint, decisionPoint, isSameReason, type LabelledRow } from "./points.ts";
import { mayHold, standingOf } from "./standing.ts";

export const NO_ANSWER = "No recorded reason answers this.";
export const CLOSEST =
  "The closest entries follow. They may be about something else, or say it in other words.";
export const NO_MATCH = "No entry matches. Try other words, or fewer filters.";
export const WEAK_MATCH = "weak match";

const CLOSEST_SHOWN = 5;
const LONGEST_TITLE = 120;
const LONGEST_REASON = 240;
const STEPS_BETWEEN = 3;

const STANDINGS: Record<Standing, string> = {
  active: "active: nothing recorded has replaced it",
  "needs review": "needs review: it may no longer hold",
  superseded: "superseded: it no longer holds",
  reverted: "reverted: it no longer holds",
  retired: "retired: it no longer holds, and nothing took its place",
};

/** A question's best match, ready to show. */
export interface Lead {
  entry: FoundEntry;
  /** Such as "Best match, quoted from a note". It is often not the answer, so it never says that it is. */
  heading: string;
  sentence: string;
  /** What the sentence is the reason for. */
  about: LabelledRow;
  /** What else its decision or bug says. */
  rows: LabelledRow[];
  standing: Standing;
  /** The standing in words, with what speaks against a decision that needs review. */
  status: string;
  trail: TrailStep[];
  /** The entry without the decision or bug that is quoted. */
  rest: FoundEntry;
}

export function leadOf({ answer, entries }: Pick<EntryPage, "answer" | "entries">): Lead | undefined {
  const entry = entries.find(({ context_id }) => context_id === answer?.context_id);
  if (!answer || !entry) return undefined;
  const { sentence, decision, bug, rejected, trail = [] } = answer;
  const finding = decision ?? bug;
  if (!finding) return undefined;
  const { summary } = entry;
  const point = "title" in finding ? decisionPoint(finding, summary) : bugPoint(finding, summary);
  const said = lettersAndDigits(sentence);
  const isQuoted = (text: string): boolean =>
    [said, lettersAndDigits(`${rejected} ${sentence}`), rejected && lettersAndDigits(rejected)].includes(
      lettersAndDigits(text),
    );
  const subject: LabelledRow = decision
    ? ["Decision", decision.title || summary]
    : ["Bug", bug?.symptom.split("\n")[0] || summary];
  // A comment's title is only the start of its text.
  const isCutText = decision?.source === "comment" && !point.rows.some(([label]) => label === "Why");
  const own: LabelledRow[] = isCutText ? [["Why", decision.rationale]] : [];
  const named: LabelledRow = isCutText ? ["Change", summary] : subject;
  const standing = standingOf(entry, decision);
  const origin = describeOrigin(finding);
  const how = finding.source === "model" ? "inferred by a model" : "quoted";
  return {
    entry,
    heading: `Best match, ${how}${origin ? ` from ${origin}` : how === "quoted" ? " from its entry" : ""}`,
    sentence,
    about: rejected ? ["Rejected", rejected] : named,
    rows: [...(rejected ? [named] : []), ...own, ...point.rows].filter(
      ([label, text]) => !["From", "Now", "But"].includes(label) && !isQuoted(text),
    ),
    standing,
    status: STANDINGS[standing] + (decision?.needs_review ? `. ${decision.needs_review.why}` : ""),
    trail,
    rest: {
      ...entry,
      decisions: entry.decisions.filter(({ id }) => id !== decision?.id),
      bugs: entry.bugs.filter(
        (one) => !isSameReason(one.root_cause, bug?.root_cause ?? decision?.rationale ?? ""),
      ),
    },
  };
}

export function stepLabel({ is_revert, standing }: TrailStep): string {
  return is_revert ? "Undone by" : mayHold(standing) ? "Now" : "Then";
}

/** The trail, oldest first. A long one loses steps from its middle, and never what holds now. */
export function trailRows(trail: readonly TrailStep[]): LabelledRow[] {
  const between = trail.slice(0, -1).filter(({ standing }) => !mayHold(standing));
  const skipped = between.length > STEPS_BETWEEN ? between.slice(STEPS_BETWEEN - 1) : [];
  return trail.flatMap((step): LabelledRow[] => {
    if (!skipped.includes(step)) return [[stepLabel(step), describeStep(step)]];
    return step === skipped[0] ? [["Then", counted(skipped.length, "more replacement")]] : [];
  });
}

function describeStep({ id, title, reason, source, commit, created_at, standing }: TrailStep): string {
  const by = source === "model" ? " (inferred by a model)" : "";
  const why =
    reason && !reason.startsWith(title.replace(/…$/, "")) ? `${excerpt(title, LONGEST_TITLE)}: ` : "";
  const words = reason ? `${why}${excerpt(reason, LONGEST_REASON)}${by}` : excerpt(title, LONGEST_TITLE);
  const facts = [commit && `commit ${shortSha(commit)}`, created_at.slice(0, 10), `ref ${shortRef(id)}`];
  return `${standing === "active" ? "" : `[${standing}] `}${words} (${facts.filter(Boolean).join(", ")})`;
}

/** For a first page that nobody gave a limit: without the weak matches at its end, but for the closest few. */
export function withoutWeakTail<T extends Pick<FoundEntry, "match">>(entries: readonly T[]): T[] {
  return entries.slice(
    0,
    Math.max(CLOSEST_SHOWN, entries.findLastIndex(({ match }) => match !== "weak") + 1),
  );
}

/** Why search by meaning, though it is on, had no part in a page or only a part. */
export function meaningWarning({ meaning }: Pick<EntryPage, "meaning">): string | undefined {
  const { used, why = "", left } = meaning ?? {};
  if (!used) return why ? `Searched by words alone. ${why}` : undefined;
  if (!left) return undefined;
  return `Search by meaning does not cover ${counted(left, "entry", "entries")} yet, which only words can find. ${why}`.trim();
}

/** Whether nothing answers, and search by meaning is off and could be tried. */
export function couldTryMeaning({ answered, meaning }: Pick<EntryPage, "answered" | "meaning">): boolean {
  return !answered && meaning !== undefined && !meaning.used && !meaning.why;
}
