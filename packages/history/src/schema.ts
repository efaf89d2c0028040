import * as z from "zod/mini";
import { PLACES, SOURCES } from "./sources.ts";

const texts = z.array(z.string());
const timestamp = z.iso.datetime({ offset: true });

export const sourceSchema = z.enum(SOURCES);

/** Where in the commit's files a reason was written. Its `source` is then "comment", which older readers know. */
const quotedFromSchema = z.object({
  place: z.enum(PLACES),
  path: z.string(),
  line: z.optional(z.int()),
});

/** The coding agent's conversation that a reason was quoted from, or that a model drew it from. */
const conversationSchema = z.object({ agent: z.string(), id: z.string() });

export const decisionSchema = z.object({
  title: z.string(),
  /** Empty when nobody gave a reason. */
  rationale: z.string(),
  tradeoffs: texts,
  assumptions: texts,
  rejected_alternatives: z.array(z.object({ option: z.string(), reason: z.string() })),
  side_effects: texts,
  source: z.optional(sourceSchema),
  quoted_from: z.optional(quotedFromSchema),
  conversation: z.optional(conversationSchema),
  risk: z.optional(z.string()),
  /** The files that it is about, when that is narrower than the commit. */
  files: z.optional(texts),
  /** Those of the entry's `supersedes_decisions` that this decision is known to replace. */
  supersedes: z.optional(texts),
  /** The end of its ref, when its title was redacted after it was stored. */
  ref_key: z.optional(z.string()),
});

export const bugSchema = z.object({
  symptom: z.string(),
  root_cause: z.string(),
  fix: z.string(),
  lesson: z.string(),
  source: z.optional(sourceSchema),
  quoted_from: z.optional(quotedFromSchema),
  conversation: z.optional(conversationSchema),
  files: z.optional(texts),
});

export const testSchema = z.object({
  command: z.string(),
  result: z.string(),
  coverage: z.optional(z.string()),
  files: z.optional(texts),
});

export const contextEntrySchema = z.object({
  schema_version: z.literal("1.0.0"),
  context_id: z.uuidv7(),
  created_at: timestamp,
  revised_at: z.optional(timestamp),
  /** Tells whytrail's entries, which its hooks may revise, from another tool's, which they never touch. */
  recorded_by: z.optional(z.string()),
  producer: z.object({
    tool: z.string(),
    llm: z.optional(z.object({ provider: z.string(), model: z.string() })),
  }),
  git: z.object({
    branch: z.string(),
    /** Written only when the entry describes an earlier commit than the one that carries it. */
    commit_sha: z.optional(z.string()),
    trailers: z.object({ "Context-Id": z.string(), "Context-Refs": z.optional(z.string()) }),
  }),
  summary: z.string(),
  /** The entry describes no commit. Whichever commit holds it only carries it. */
  standalone: z.optional(z.enum(["superseding", "abandoned"])),
  /** The entry was made before its commit's message was known. Readers take the summary and more from that message. */
  awaits_message: z.optional(z.literal(true)),
  decisions: z.array(decisionSchema),
  bugs: z.array(bugSchema),
  /** `file_count` is the true count, present when `files` was cut at the limit. */
  changes: z.object({ files: texts, file_count: z.optional(z.int()) }),
  tests: z.array(testSchema),
  supersedes: z.optional(texts),
  /** Which decisions of those entries: refs, or an id for the ones that its words aim at. Without this, all of each. */
  supersedes_decisions: z.optional(texts),
  reverts: z.optional(texts),
  privacy: z.object({ classification: z.string(), redactions_applied: z.boolean() }),
});

export type Source = z.infer<typeof sourceSchema>;
export type QuotedFrom = z.infer<typeof quotedFromSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Bug = z.infer<typeof bugSchema>;
export type Test = z.infer<typeof testSchema>;
export type ContextEntry = z.infer<typeof contextEntrySchema>;
