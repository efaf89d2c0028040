import type * as z from "zod/mini";
import { parseJsonc } from "./jsonc.ts";
import { fail, ok, type Result } from "./result.ts";

/** Reads a file of settings that a person typed. A failure names the key, and never quotes a value. */
export function checkSettings<Settings>(
  schema: z.ZodMiniType<Settings>,
  text: string,
): Result<Settings, { key?: string }> {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const result = schema.safeParse(parsed.value === undefined ? {} : parsed.value);
  if (result.success) return ok(result.data);
  const [issue] = result.error.issues;
  return issue ? { ...fail(describeIssue(issue)), key: issue.path.join(".") } : fail("");
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  number: "a number",
  int: "a whole number",
  object: "an object",
  record: "an object",
  string: "text in quotes",
};

// zod/mini ships without messages.
function describeIssue(issue: z.core.$ZodIssue): string {
  const key = issue.path.join(".") || "the whole file";
  switch (issue.code) {
    case "unrecognized_keys":
      return `${[...issue.path, issue.keys[0]].join(".")} is not a setting`;
    case "invalid_value":
      return `${key} must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "invalid_type":
      return `${key} must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "too_small":
      return issue.origin === "number"
        ? `${key} must be at least ${issue.minimum}`
        : `${key} must not be empty`;
    case "too_big":
      return `${key} must be at most ${issue.maximum}`;
    case "custom":
      return `${key} ${issue.message}`;
    default:
      return `${key} is not valid`;
  }
}
