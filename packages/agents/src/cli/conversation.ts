import * as z from "zod/mini";
import type { Usage } from "../types.ts";

const FIGURES = ["input", "output", "costUsd"] as const;
const total = z.optional(z.number().check(z.minimum(0)));

const conversationSchema = z.object({
  v: z.literal(1),
  // Anything else could be read as an option, as "the latest", or by codex as a wish for a new thread.
  id: z.guid(),
  /** The running totals that the CLI last reported. */
  totals: z.object({ input: total, output: total, costUsd: total }),
});

export type Conversation = z.infer<typeof conversationSchema>;

export function readConversation(text: string): Conversation | undefined {
  try {
    return conversationSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function writeConversation(id: string | undefined, reported: Usage, cumulative: (keyof Usage)[]) {
  const totals = Object.fromEntries(cumulative.map((key) => [key, reported[key]]));
  const { data } = conversationSchema.safeParse({ v: 1, id, totals });
  return data && JSON.stringify(data);
}

export function usageOfCall(reported: Usage, before: Usage = {}): Usage {
  const usage: Usage = {};
  for (const key of FIGURES) {
    const [now, earlier] = [reported[key], before[key] ?? 0];
    // A total that fell was counted afresh.
    if (now !== undefined) usage[key] = now >= earlier ? now - earlier : now;
  }
  return usage;
}
