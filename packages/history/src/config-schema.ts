import * as z from "zod/mini";

// Built on demand, since most commits have no settings to check.
function projectConfigSchema() {
  const patterns = z.array(z.string().check(z.minLength(1)));
  const command = z.optional(z.string());

  // The sections that capture reads are strict: a misspelt `redact.deny` must not pass in silence.
  return z.looseObject({
    version: z.optional(z.union([z.number(), z.string()])),
    history: z.optional(
      z.strictObject({
        layout: z.optional(z.enum(["auto", "single", "split"])),
        producer: z.optional(z.boolean()),
      }),
    ),
    redact: z.optional(z.strictObject({ deny: z.optional(patterns), allow: z.optional(patterns) })),
    commands: z.optional(z.looseObject({ setup: command, test: command, lint: command, typecheck: command })),
    workflow: z.optional(z.looseObject({})),
    roles: z.optional(z.looseObject({})),
  });
}

export type ProjectConfig = z.infer<ReturnType<typeof projectConfigSchema>>;

export function checkConfig(value: unknown): { config: ProjectConfig } | { problem: string } {
  const { data, error } = projectConfigSchema().safeParse(value);
  const [issue] = error?.issues ?? [];
  return issue ? { problem: explain(issue) } : { config: data ?? {} };
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  object: "an object",
  string: "text in quotes",
};

// zod/mini ships without messages.
function explain(issue: z.core.$ZodIssue): string {
  const key = issue.path.join(".") || "the whole file";
  switch (issue.code) {
    case "unrecognized_keys":
      return `${key}.${issue.keys[0]} is not a setting`;
    case "invalid_value":
      return `${key} must be one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "invalid_type":
      return `${key} must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "too_small":
      return `${key} must not be empty`;
    default:
      return `${key} is not valid`;
  }
}
