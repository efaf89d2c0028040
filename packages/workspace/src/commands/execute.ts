import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { readUserConfig, userConfigFile } from "@whytrail/agents";
import type { Run } from "@whytrail/engine";
import { runProcess, UserError } from "@whytrail/system";
import { absentForNpx, missingProgram } from "./missing-program.ts";
import { outputKeeper, shownOutput } from "./output.ts";
import { whyRefused } from "./refusal.ts";
import type { CommandResult } from "./schema.ts";
import { commandEnv, inShell } from "./shell.ts";
import { readTestCounts } from "./test-counts.ts";

const MAX_MEGABYTES = 64;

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
export function runCommandStep(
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
  const refusal = whyRefused(command, redactor);
  if (refusal) throw new UserError(refusal);
  const kept = outputKeeper();
  const env = commandEnv(home.env, roster.keyVariables);
  const absent = absentForNpx(cwd, command, env);
  const started = performance.now();
  const outcome = await runProcess({
    ...inShell(command, absent ? { ...env, npm_config_offline: "true" } : env),
    cwd,
    timeoutMs,
    maxBytes: MAX_MEGABYTES * 1024 * 1024,
    signal,
    watcher,
    onOutput: kept.write,
  });
  const duration_ms = Math.round(performance.now() - started);

  const { exitCode } = outcome;
  const pieces = kept.pieces(exitCode === null);
  const tests = exitCode === null ? undefined : readTestCounts(pieces.join(""));
  if (tests) tests.failing = relativeTo(cwd, tests.failing);
  const output = shownOutput(pieces, redactor);
  // If tests failed, "not found" in the output may be a test's own message.
  const missing = missingProgram(exitCode ?? 0, tests?.failed ? "" : output, absent);
  const ending = missing ? "not-found" : outcome.ending;
  const isMasked = exitCode === 0 && (tests?.failed ?? 0) > 0;
  const problem = {
    timeout: `The command was cut off after ${timeoutMs / 1000} s. If it needs longer, raise commandTimeoutMs in ${userConfigFile(home.env)}.`,
    flooded: `The command was cut off after printing ${MAX_MEGABYTES} MB. Make it print less.`,
    "not-found": `${missing ?? "The shell"} was not found. Install it, or correct the command.`,
    exited: isMasked
      ? "The command exited with 0, but its output reports failed tests."
      : outcome.signal && `The command was ended by ${outcome.signal}.`,
  }[ending];
  return {
    command,
    ending,
    exit_code: exitCode,
    passed: exitCode === 0 && !isMasked,
    output,
    duration_ms,
    ...(problem && { problem }),
    ...(tests && { tests: redactor.value(tests) }),
  };
}

/** Node names a file that fails to load by its absolute path, but a test must have one name in every copy of a project. */
function relativeTo(cwd: string, names: string[]): string[] {
  const folders = [existsSync(cwd) ? realpathSync.native(cwd) : cwd, cwd];
  const prefixes = folders.flatMap((folder) => [`${pathToFileURL(folder).href}/`, folder + sep]);
  return names.map((name) => prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ""), name));
}
