import * as z from "zod/mini";

/** Flat, so that every provider's structured output takes it. Captured output has no file and no line. */
export const evidenceSchema = z.object({
  source: z.enum(["file", "output"]),
  file: z.nullish(z.string()),
  line: z.nullish(z.number()),
  quote: z.string(),
});

export type Evidence = z.infer<typeof evidenceSchema>;
