import type { Findings } from "../findings.ts";
import { cued } from "../quick-match.ts";

const DRAFTED = cued("drafted-by", /^[ \t]*Drafted-By: model\b/im);

/** The trailer of a message that a model wrote and no person approved. It stays through an amend, a clone and an import. */
export function draftedTrailer(agent: string): string {
  return `Drafted-By: model (${agent.replace(/[^\w.-]+/g, "-")})`;
}

/** The trailer of a message whose writer decided nothing. Without it, any body that explains the change reads as a decision. */
export const DESCRIBES_TRAILER = "Context-Body: description";

export const onlyDescribes = (lines: readonly string[]): boolean =>
  lines.some((line) => line.trim() === DESCRIBES_TRAILER);

/** Marks the findings of a message with `Drafted-By: model` as a model's inference, not the author's word. */
export function markIfModelDrafted(message: string, findings: Findings): Findings {
  if (DRAFTED.test(message))
    for (const item of [...findings.decisions, ...findings.bugs]) item.source = "model";
  return findings;
}
