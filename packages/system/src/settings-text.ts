import type * as z from "zod/mini";
import { errorMessage } from "./errors.ts";
import { fail, ok, type Result } from "./result.ts";

/** Reads a file of settings that a person typed. A failure names the key, and never quotes a value. */
export function checkSettings<Settings>(
  schema: z.ZodMiniType<Settings>,
  text: string,
): Result<Settings, { key?: string }> {
  const parsed = parseTypedJson(text);
  if (!parsed.ok) return parsed;
  const result = schema.safeParse(parsed.value);
  if (result.success) return ok(result.data);
  const [issue] = result.error.issues;
  return issue ? { ...fail(explain(issue)), key: issue.path.join(".") } : fail("");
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
export function parseTypedJson(text: string): Result<unknown> {
  const blank = (match: string, string?: string): string => string ?? match.replace(/[^\n]/g, " ");
  const json = text
    .replace(/("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank)
    .replace(/("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])/g, blank);
  try {
    return ok(JSON.parse(json.trim() ? json : "{}"));
  } catch {
    return fail(`line ${json.slice(0, faultIn(json)).split("\n").length} is not valid JSON`);
  }
}

/**
 * Where the longest start that could still become JSON ends. The parser's message gives no place for a stray word, and
 * is never shown: it can quote the file, and `redact.deny` holds secrets.
 */
function faultIn(json: string): number {
  let [good, bad] = [0, json.trimEnd().length + 1];
  while (bad - good > 1) {
    const length = (good + bad) >> 1;
    if (couldGoOn(json.slice(0, length))) good = length;
    else bad = length;
  }
  return good;
}

function couldGoOn(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    const message = errorMessage(error);
    const position = /JSON at position (\d+)(?: \(.*\))?$/.exec(message)?.[1];
    return message.startsWith("Unexpected end") || Number(position) >= start.length;
  }
}
