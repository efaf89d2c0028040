import { CODING_AGENTS } from "@whytrail/coding-agents";
import { type ContextEntry, RECORDED_BY } from "@whytrail/history";

const CLAUDE_TRAILER = /^Co-Authored-By: (Claude[^<\n]{0,60}) <noreply@anthropic\.com>/im;

export const NO_AGENT: ContextEntry["producer"] = { tool: RECORDED_BY };

export function detectProducer(
  env: Record<string, string | undefined>,
  message: string,
): ContextEntry["producer"] {
  // Coding agents mark the processes that they start. Only the variable's presence is used, never its value.
  const tool =
    Object.values(CODING_AGENTS).find(({ variables }) => env[variables.marker])?.producer ?? RECORDED_BY;
  const model = CLAUDE_TRAILER.exec(message)?.[1];
  return model && model !== "Claude" ? { tool, llm: { provider: "anthropic", model } } : { tool };
}
