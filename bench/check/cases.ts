import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { CASES } from "../../packages/check/src/rejected/fixtures/cases.ts";

/** A file's whole text, or null to delete it. */
const files = z.record(z.string(), z.nullable(z.string()));
const texts = z.optional(z.array(z.string()));
const note = z.object({
  decision: z.string(),
  reason: z.optional(z.string()),
  rejected: texts,
  files: texts,
  /** The index of an earlier commit. */
  supersedes: z.optional(z.int()),
});
const caseSchema = z.object({
  name: z.string(),
  language: z.string(),
  commits: z.array(
    z.union([
      z.object({ revert: z.int(), message: z.optional(z.string()) }),
      z.object({ message: z.string(), files, note: z.optional(note) }),
    ]),
  ),
  change: files,
  expect: z.nullable(z.enum(["rejected", "undone", "returned"])),
});

export type Case = z.infer<typeof caseSchema>;

/** One case a line. */
export function readCases(path: string): Case[] {
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((line, at) => {
      try {
        return line.trim() ? caseSchema.parse(JSON.parse(line)) : [];
      } catch (cause) {
        throw new Error(`Line ${at + 1} of ${path} is not a case.`, { cause });
      }
    });
}

/** The rows of the unit test, as repositories. The decision's commit only adds a blank line, so nothing can undo it. */
export const tuningCases = (): Case[] =>
  CASES.map(({ name, language, title, option, decided, before, change, conflicts }) => ({
    name,
    language,
    commits: [
      { message: "Start", files: before },
      {
        message: "Decide",
        files: { [decided]: `${before[decided] ?? ""}\n` },
        note: { decision: title, reason: "there is less to run", rejected: [`${option} | too much`] },
      },
    ],
    change,
    expect: conflicts ? "rejected" : null,
  }));
