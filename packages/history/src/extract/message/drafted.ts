import type { Findings } from "../findings.ts";

const DRAFTED = /^[ \t]*Drafted-By: model\b/im;

/** The trailer of a message that a model wrote and no person approved. It stays through an amend, a clone and an import. */
export function draftedTrailer(agent: string): string {
  return `Drafted-By: model (${agent.replace(/[^\w.-]+/g, "-")})`;
}

/** What such a message says is a model's inference, and not its author's word. */
export function withDrafter(message: string, findings: Findings): Findings {
  if (DRAFTED.test(message))
    for (const item of [...findings.decisions, ...findings.bugs]) item.source = "model";
  return findings;
}
