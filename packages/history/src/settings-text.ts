import { errorMessage } from "@whytrail/git";
import type * as z from "zod/mini";

/** Reads a file of settings that a person typed. A problem names the key, and never quotes a value. */
export function checkSettings<Settings>(
  schema: z.ZodMiniType<Settings>,
  text: string,
): { settings: Settings } | { problem: string } {
  const parsed = parseJson(text);
  if ("problem" in parsed) return parsed;
  const result = schema.safeParse(parsed.value);
  return result.success ? { settings: result.data } : { problem: result.error.issues.map(explain)[0] ?? "" };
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
function explain(issue: z.core.$ZodIssue): string {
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

/** JSON, with the comments and trailing commas that people type into config files. */
function parseJson(text: string): { value: unknown } | { problem: string } {
  const blank = (match: string, string?: string): string => string ?? match.replace(/[^\n]/g, " ");
  const json = text
    .replace(/("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank)
    .replace(/("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])/g, blank);
  try {
    return { value: JSON.parse(json.trim() ? json : "{}") };
  } catch (error) {
    // The parser's own message can quote the file, and `redact.deny` holds secrets.
    const position = /position (\d+)/.exec(errorMessage(error))?.[1];
    const line = position && json.slice(0, Number(position)).split("\n").length;
    return { problem: line ? `line ${line} is not valid JSON` : "it is not valid JSON" };
  }
}
