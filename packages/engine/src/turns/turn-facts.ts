import * as z from "zod/mini";
import { usageSchema } from "../storage/schema.ts";

export const REQUIRED_RETRY_ATTEMPTS = 3;

/** Who took a turn, in how many tries, and at what cost. */
export const turnFactsSchema = z.object({
  /** Who spoke last. */
  agent: z.string(),
  attempts: z.number(),
  /** The whole last reply, redacted. */
  text: z.string(),
  usage: usageSchema,
  duration_ms: z.number(),
  substituted: z.optional(z.object({ wanted: z.string(), reason: z.string() })),
  /** `agent` failed `attempts` times, and the fallback took the turn. */
  degraded: z.optional(z.object({ attempts: z.number(), reason: z.string(), agent: z.optional(z.string()) })),
  conversation: z.optional(z.string()),
  resumed: z.optional(z.boolean()),
});

export type TurnFacts = z.infer<typeof turnFactsSchema>;
