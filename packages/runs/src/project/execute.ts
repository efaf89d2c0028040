import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readUserConfig, userConfigFile } from "@whytrail/agents";
import { runProcess } from "@whytrail/agents/process";
import { UserError } from "@whytrail/git";
import type { Run } from "../engine/types.ts";
import { outputKeeper, shownOutput } from "./output.ts";
import { refusalOf } from "./refusal.ts";
import type { CommandResult } from "./schema.ts";
import { commandEnv, inShell } from "./shell.ts";
import { readTestCounts } from "./test-counts.ts";

const MAX_MEGABYTES = 64;
const NOT_FOUND = process.platform === "win32" ? [127, 9009] : [127];

export interface CommandOptions {
  cwd: string;
  /** The default is `commandTimeoutMs` in the user's config. */
  timeoutMs?: number | undefined;
}

/** The part of a run that a command needs. */
export type CommandSetting = Pick<Run, "redactor"> &
  Partial<Pick<Run, "signal" | "watcher">> & {
    home: Pick<Run["home"], "env">;
    roster: Pick<Run["roster"], "keyVariables">;
  };

/** Runs a shell line, as a step. The caller has had it approved. */
export function runCommand(
  run: Run,
  name: string,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  return run.step(name, () => executeCommand(run, command, options));
}

/** The same for use inside a step. */
export async function executeCommand(
  { home, roster, redactor, signal, watcher }: CommandSetting,
  command: string,
  { cwd, timeoutMs = readUserConfig(home.env).commandTimeoutMs }: CommandOptions,
): Promise<CommandResult> {
  const refusal = refusalOf(command, redactor);
  if (refusal) throw new UserError(refusal);
  const kept = outputKeeper();
  const cache = await mkdtemp(join(tmpdir(), "whytrail-cache-"));
  const started = performance.now();
  const outcome = await runProcess({
    ...inShell(command, commandEnv(home.env, roster.keyVariables, cache)),
    cwd,
    timeoutMs,
    maxBytes: MAX_MEGABYTES * 1024 * 1024,
    signal,
    watcher,
    onOutput: kept.write,
  }).finally(() => rm(cache, { recursive: true, force: true, maxRetries: 3 }));
  const duration_ms = Math.round(performance.now() - started);

  const { exitCode } = outcome;
  const ending = NOT_FOUND.includes(exitCode ?? 0) ? "not-found" : outcome.ending;
  const pieces = kept.pieces(exitCode === null);
  const tests = exitCode === null ? undefined : readTestCounts(pieces.join(""));
  const isMasked = exitCode === 0 && (tests?.failed ?? 0) > 0;
  const problem = {
    timeout: `The command was cut off after ${timeoutMs / 1000} s. If it needs longer, raise commandTimeoutMs in ${userConfigFile(home.env)}.`,
    flooded: `The command was cut off after printing ${MAX_MEGABYTES} MB. Make it print less.`,
    "not-found": "A program that the command needs was not found. Install it, or correct the command.",
    exited: isMasked
      ? "The command exited with 0, but its output reports failed tests."
      : outcome.signal && `The command was ended by ${outcome.signal}.`,
  }[ending];
  return {
    command,
    ending,
    exit_code: exitCode,
    passed: exitCode === 0 && !isMasked,
    output: shownOutput(pieces, redactor),
    duration_ms,
    ...(problem && { problem }),
    ...(tests && { tests: redactor.value(tests) }),
  };
}
