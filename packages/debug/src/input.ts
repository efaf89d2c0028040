import * as z from "zod/mini";

export const DEBUG_MODES = ["interactive", "pipeline", "return-to-caller"] as const;
const MAX_PROBLEM_LENGTH = 100_000;

const words = (missing: string) => z.string(missing).check(z.trim(), z.minLength(1, missing));
const flag = (byDefault: boolean) => z._default(z.boolean(), byDefault);

export const debugInputSchema = z
  .object({
    /** An issue reference, a stack trace, a test's path or a description. */
    problem: words("Say what is wrong: an issue, a stack trace, a test's path or a description.").check(
      z.maxLength(MAX_PROBLEM_LENGTH, `Describe the bug in at most ${MAX_PROBLEM_LENGTH} characters.`),
    ),
    /** A command that fails while the bug is there. */
    repro: z.optional(words("The command that reproduces the bug is empty.")),
    mode: z._default(z.enum(DEBUG_MODES, `The mode is one of ${DEBUG_MODES.join(", ")}.`), "interactive"),
    worktree: flag(false),
    push: flag(false),
    commit: flag(true),
    pr: flag(true),
    /** The file's path: absolute, or from the project's root. */
    trajectory: z.optional(words("Name the trajectory's file.")),
    /** Runs commands that have not been approved. */
    trust: flag(false),
    agent: z.optional(words("Name the agent.")),
  })
  .check(
    z.refine(({ push, commit }) => commit || !push, "There is nothing to push without a commit."),
    z.refine(({ push, mode }) => !push || mode !== "return-to-caller", "return-to-caller never pushes."),
    z.refine(
      ({ push, mode, worktree }) => !(push && worktree && mode === "pipeline"),
      "A pipeline pushes the current branch, which a worktree cannot be on. Leave out --worktree.",
    ),
  );

export type DebugInput = z.infer<typeof debugInputSchema>;
export type DebugMode = DebugInput["mode"];
