import * as z from "zod/mini";
import type { Usage } from "../types.ts";

const FIGURES = ["input", "output", "costUsd"] as const;
const total = z.optional(z.number().check(z.minimum(0)));

const conversationSchema = z.object({
  v: z.literal(1),
  // A UUID only. Other text could be read as an option, as "the latest", or by codex as a new thread.
  id: z.guid(),
  /** The running totals that the CLI last reported. */
  totals: z.object({ input: total, output: total, costUsd: total }),
});

export type CliConversation = z.infer<typeof conversationSchema>;

export function readConversation(text: string): CliConversation | undefined {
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

/** A CLI reports some figures for the whole conversation, so a resumed call is charged only the difference. */
export function usageSince(reported: Usage, before: Usage = {}): Usage {
  const usage: Usage = {};
  for (const key of FIGURES) {
    const [now, earlier] = [reported[key], before[key] ?? 0];
    // A total that fell means that the CLI began counting again.
    if (now !== undefined) usage[key] = now >= earlier ? now - earlier : now;
  }
  return usage;
}
