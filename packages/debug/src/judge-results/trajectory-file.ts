import { readFileSync, statSync } from "node:fs";
import { decodeText, UserError } from "@whytrail/system";
import { type Trajectory, trajectorySchema } from "./trajectory.ts";

const MAX_BYTES = 1024 * 1024;
const EXAMPLE = '{"recurring_checks": [{"key": "test", "recur": 1}], "heads_since_progress": 0}';
const WANTED: Record<string, string> = {
  recurring_checks: "a list",
  key: "the name of a check",
  recur: "a whole number, 0 or more",
  heads_since_progress: "a whole number, 0 or more",
};

/** Shell scripts quote their numbers, and Go writes an empty list as null. */
function revive(key: string, value: unknown): unknown {
  if (key === "recurring_checks") return value ?? [];
  if (key !== "recur" && key !== "heads_since_progress") return value;
  return typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : (value ?? undefined);
}

export function readTrajectory(path: string): Trajectory {
  const fault = (what: string): UserError => new UserError(`The trajectory ${path} ${what}`);
  let value: unknown;
  try {
    if (statSync(path).size > MAX_BYTES) throw fault("is over the limit of 1 MB.");
    value = JSON.parse(decodeText(readFileSync(path), path), revive);
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (error instanceof SyntaxError) {
      // The parser's own message quotes the file, which might be the wrong one and hold a secret.
      const place = / at position \d+/.exec(error.message)?.[0] ?? "";
      throw fault(`is not valid JSON${place}. Write it as ${EXAMPLE}, with no comments or trailing commas.`);
    }
    const { code } = error as NodeJS.ErrnoException;
    throw fault(
      code === "ENOENT"
        ? "does not exist."
        : code === "EISDIR"
          ? "is a folder."
          : `cannot be read (${code}).`,
    );
  }
  const parsed = trajectorySchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const at = parsed.error.issues[0]?.path ?? [];
  const wanted = WANTED[String(at.at(-1))] ?? "an object";
  throw fault(`is not usable: ${at.join(".") || "its content"} must be ${wanted}. Write it as ${EXAMPLE}.`);
}
