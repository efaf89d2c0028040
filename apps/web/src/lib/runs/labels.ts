import { formatCount } from "@whytrail/system/wording";

/** A run's conclusion without the opening that its banner's title repeats. A model's first word keeps its case. */
export const withoutHeadline = (conclusion: string): string =>
  conclusion
    .replace(/^(?:No consensus|Consensus|Changes agreed): (.)/, (_, first: string) => first.toUpperCase())
    .replace(/^Approved, with no consensus on /, "Approved, apart from ");

/** Continue adds the time already spent to the limit, and its odd seconds are only noise in a long one. */
export const timeLimitLabel = (minutes: number): string =>
  `${formatCount(minutes >= 10 ? Math.floor(minutes) : Math.round(minutes * 10) / 10)} min`;
