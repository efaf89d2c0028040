import type * as z from "zod/mini";

const spelling = (word: unknown): string => String(word).trim().toLowerCase().replace(/[ _-]/g, "");

/**
 * Models write null for nothing, a number for an id, "12" for a line and "Must fix" for must-fix. This corrects such
 * values where the schema refused them, and never guesses a meaning.
 */
export function correctValues(json: unknown, issues: readonly z.core.$ZodIssue[]): unknown {
  if (issues.length === 0) return json;
  const copy = structuredClone(json);
  for (const issue of issues) {
    const key = issue.path.at(-1);
    const parent = Object(issue.path.slice(0, -1).reduce((value, step) => Object(value)[step], copy));
    if (typeof key === "string" && Object.hasOwn(parent, key))
      parent[key] = correctValue(key, parent[key], issue);
  }
  return copy;
}

function correctValue(key: string, given: unknown, issue: z.core.$ZodIssue): unknown {
  if (issue.code === "invalid_value" && typeof given === "string")
    return issue.values.find((value) => spelling(value) === spelling(given)) ?? given;
  if (issue.code !== "invalid_type") return given ?? undefined;
  if (issue.expected === "string" && key === "id" && typeof given === "number") return String(given);
  if (issue.expected === "number" && typeof given === "string" && /^\d{1,9}$/.test(given))
    return Number(given);
  return given ?? undefined;
}
