import type { Bug, ContextEntry, Decision } from "@whytrail/history";
import { lettersAndDigits } from "@whytrail/system/wording";

export type Reasons = Pick<ContextEntry, "decisions" | "bugs">;

export const partsOf = ({ decisions, bugs }: Reasons): (Decision | Bug)[] => [...decisions, ...bugs];

export const fromParts = (parts: readonly (Decision | Bug)[]): Reasons => ({
  decisions: parts.filter((part) => "title" in part),
  bugs: parts.filter((part) => "symptom" in part),
});

/** Each reason that a decision or a bug gives. */
export function reasonTexts(part: Decision | Bug): string[] {
  const texts =
    "title" in part
      ? [part.rationale, ...part.rejected_alternatives.map(({ option, reason }) => reason || option)]
      : [part.root_cause];
  return texts.filter(Boolean);
}

/** Those of `found` that give a reason which neither `held` nor an earlier one gives. */
export function newParts(found: readonly (Decision | Bug)[], held: readonly string[]): (Decision | Bug)[] {
  let told = held.map(lettersAndDigits).join(" ");
  return found.filter((part) => {
    const fresh = reasonTexts(part)
      .map(lettersAndDigits)
      .filter((text) => !told.includes(text));
    told += ` ${fresh.join(" ")}`;
    return fresh.length > 0;
  });
}
