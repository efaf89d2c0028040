import { type ContextEntry, hasCause, hasReason } from "@whytrail/history";

export interface LabelledCommit {
  sha: string;
  /** Empty if the commit states none. */
  reasons: { where: string; quote: string }[];
}

export interface Score {
  /** Commits that state a reason, and those of them for which one was found. */
  stating: number;
  found: number;
  /** Decisions and causes, and those of them that overlap no label. */
  listed: number;
  noise: number;
  misses: string[];
}

type Found = Pick<ContextEntry, "decisions" | "bugs">;

const words = (text: string): string[] =>
  text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];

/** Whether the text has most of the quote's words. */
function overlaps(text: string, quote: string): boolean {
  const present = new Set(words(text));
  const wanted = [...new Set(words(quote))];
  return wanted.filter((word) => present.has(word)).length * 2 > wanted.length;
}

/** A title is no reason, so it is shown but not compared. */
function listedItems({ decisions, bugs }: Found, allDecisions: boolean): { shown: string; reason: string }[] {
  return [
    ...decisions
      .filter((decision) => allDecisions || hasReason(decision))
      .map(({ title, rationale, rejected_alternatives, source, quoted_from }) => {
        const rejected = rejected_alternatives.map(({ option, reason }) => `${option} ${reason}`);
        const reason = [rationale, ...rejected].join(" ").trim();
        return { shown: `[${quoted_from?.place ?? source}] ${reason || title}`, reason };
      }),
    ...bugs.filter(hasCause).map(({ root_cause, source, quoted_from }) => ({
      shown: `[${quoted_from?.place ?? source}, cause] ${root_cause}`,
      reason: root_cause,
    })),
  ];
}

export function score(
  commits: readonly LabelledCommit[],
  entriesOf: (sha: string) => Found[],
  allDecisions: boolean,
): Score {
  const total: Score = { stating: 0, found: 0, listed: 0, noise: 0, misses: [] };
  for (const { sha, reasons } of commits) {
    const items = entriesOf(sha).flatMap((entry) => listedItems(entry, allDecisions));
    const noise = items.filter(({ reason }) => !reasons.some(({ quote }) => overlaps(reason, quote)));
    total.listed += items.length;
    total.noise += noise.length;
    if (reasons.length > 0) total.stating++;
    const note = (kind: string, text: string) =>
      total.misses.push(`${kind} ${sha.slice(0, 8)} ${text.replace(/\s+/g, " ").slice(0, 240)}`);
    if (noise.length < items.length) total.found++;
    else for (const { where, quote } of reasons) note("missed", `[${where}] ${quote}`);
    for (const { shown } of noise) note("noise ", shown);
  }
  return total;
}
