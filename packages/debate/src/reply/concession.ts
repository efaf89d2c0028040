import type { RoundSummary } from "./summary.ts";

/** The phrases with which a challenger concedes. Each must be all that is said, so that nothing can hide beside it. */
const PHRASE =
  /^(?:none|lgtm|agreement reached|nothing critical|no critical (?:issue|risk)s?(?: found)?|无|无 ?critical(?: ?问题)?|(?:无|没有)严重问题|达成共识)$/;
const NOTHING = /^(?:none|无)$/;
const FAILURE =
  /^[^\p{L}]*(?:(blocked|受阻)|error|failed|failure|time(?:d )?out|aborted|错误|失败|超时)(?![a-z])/u;

/** Drops case, emphasis, a bullet and a full stop, for comparing. Quotation marks and question marks stay. */
export function normalisePhrase(text: string): string {
  return text
    .toLowerCase()
    .replace(/[*_✅👍]/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:[-+•]|1[.)]) /, "")
    .replace(/[.!。！]$/, "");
}

export const isConcessionPhrase = (text: string): boolean => PHRASE.test(normalisePhrase(text));

/** Whether a challenge lists nothing. */
export const raisesNothing = (challenge = ""): boolean =>
  /^-?$/.test(normalisePhrase(challenge)) || isConcessionPhrase(challenge);

/** The failure that a reply's STATUS reports. Next to critical risks, "blocked" describes the plan and is no failure. */
export function failureIn({
  status = "",
  verdict,
  challenge,
}: RoundSummary): "blocked" | "error" | undefined {
  const found = status
    .split("\n")
    .map((line) => FAILURE.exec(normalisePhrase(line.replaceAll("`", ""))))
    .find(Boolean);
  if (!found) return undefined;
  if (!found[1]) return "error";
  return verdict === "critical" && challenge ? undefined : "blocked";
}

/** Whether a challenger's reply gives in. No prose is interpreted: in doubt it does not, and is asked to restate. */
export function concedes(summary: RoundSummary): boolean {
  const { parsed, verdict, blocked, status = "", challenge = "", notes = "" } = summary;
  if (!parsed || blocked || failureIn(summary) || !raisesNothing(challenge)) return false;
  if (verdict) return verdict === "none";
  // "NOTES: none" says only that there are no notes.
  return (
    isConcessionPhrase(challenge) ||
    [status, notes].some((text) => isConcessionPhrase(text) && !NOTHING.test(normalisePhrase(text)))
  );
}
