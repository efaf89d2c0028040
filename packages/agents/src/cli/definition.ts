import * as z from "zod/mini";

const text = z.string().check(z.minLength(1));

export const CLI_KINDS = ["claude", "codex", "gemini"] as const;

/** An agent CLI in the user's config. One that is detected on `PATH` has only its `kind`. */
export const cliDefinitionSchema = z.strictObject({
  kind: z.enum(CLI_KINDS),
  /** The program, where it is not the one on `PATH`. */
  path: z.optional(text),
  model: z.optional(text),
  /** Further arguments for every call. They can lift the limits that whytrail sets. */
  args: z.optional(z.array(z.string())),
  /** claude only: what it may do in write mode beside editing, as permission rules such as `Bash(npm test:*)`. */
  allow: z.optional(z.array(text)),
});

export type CliKind = (typeof CLI_KINDS)[number];
export type CliDefinition = z.infer<typeof cliDefinitionSchema>;
