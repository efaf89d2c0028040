import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Bug, Decision } from "@whytrail/history";

/** Stands for one quote at one commit, so that no one else's text is kept here. A changed word needs a new verdict. */
export function quoteHash(sha: string, quote: Decision | Bug): string {
  const texts =
    "title" in quote
      ? [quote.title, quote.rationale, quote.rejected_alternatives]
      : [quote.symptom, quote.root_cause, quote.fix];
  return createHash("sha256")
    .update(JSON.stringify([sha, ...texts]))
    .digest("hex")
    .slice(0, 16);
}

/** Whether each quote is a true reason, by its hash. */
export function readVerdicts(file: string): Map<string, boolean> {
  const [header, ...lines] = readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  if (header !== "hash\tverdict") throw new Error(`${file} must start with the columns hash and verdict.`);
  return new Map(
    lines.map((line) => {
      const [, hash, verdict] = /^([0-9a-f]{16})\t(true|false)$/.exec(line) ?? [];
      if (!hash) throw new Error(`${file}: "${line}" is not a hash, a tab, and true or false.`);
      return [hash, verdict === "true"];
    }),
  );
}
