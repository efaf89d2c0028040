import { basename, dirname, join } from "node:path";
import { findProgram } from "@whytrail/system";
import { INSTALLS, scriptsRunBy } from "./scripts.ts";

const NAME = String.raw`([\w@][\w@./+-]{0,200})`;
const NOT_FOUND = process.platform === "win32" ? [127, 9009] : [127];
/** How shells and `env` name what they did not find. The exit code has told already that something was not. */
const BY_A_SHELL = [
  String.raw`: (?:\./)?${NAME}: (?:(?:command )?not found|No such file or directory)$`,
  `env: ['‘]${NAME}['’]: No such file`,
  `^'${NAME}' is not recognized`,
];
/** Launchers exit with a code of their own, as a test that fails does. */
const BY_A_LAUNCHER = [
  String.raw`^npm (?:error|ERR!) npx canceled due to missing packages and no YES option: \["(@?[\w./-]{1,200})`,
  String.raw`^(?:error| ?ERR_PNPM_\w+ +) Command "${NAME}" not found`,
  String.raw`^\S{0,500}python[\d.]*(?:\.exe)?: No module named (pytest|ruff|mypy|tox|nox|nose2?|coverage)$`,
];
const BY_NPX = /(?:^|[\s;&|(])npx(?: +--no(?:-install)?)? +(\w[\w.-]*)(?=$|[\s;&|)])/g;

const firstOf = (forms: string[], output: string): string | undefined =>
  forms.map((form) => new RegExp(form, "m").exec(output)?.[1]).find(Boolean);

/**
 * A program that the command asks npx for, and that is not installed. npx is not allowed to install it, but would
 * first look it up in the registry, which takes over a minute where that cannot be reached.
 */
export function absentForNpx(cwd: string, command: string, env: NodeJS.ProcessEnv): string | undefined {
  const lines = [command, ...scriptsRunBy(cwd, command).map(({ text }) => text)];
  // After an install or a `cd`, the program may be there by the time that npx looks.
  if (lines.some((line) => INSTALLS.test(line) || /\bcd\b/.test(line))) return undefined;
  const isInstalled = (name: string, folder: string): boolean =>
    !!findProgram(join(folder, "node_modules", ".bin", name), env) ||
    (dirname(folder) === folder ? !!findProgram(name, env) : isInstalled(name, dirname(folder)));
  return lines
    .flatMap((line) => [...line.matchAll(BY_NPX)].flatMap(([, name]) => name ?? []))
    .find((name) => !isInstalled(name, cwd));
}

/**
 * The program that a failed command could not find, if any. `absent` is what `absentForNpx` gave. Where exit code 127
 * is the bug itself, the user has to end the repro with `|| exit 1`.
 */
export function missingProgram(exitCode: number, output: string, absent?: string): string | undefined {
  if (exitCode === 0) return undefined;
  const end = output.slice(-4000);
  if (NOT_FOUND.includes(exitCode))
    return basename(firstOf(BY_A_SHELL, end) ?? "") || "A program that the command needs";
  return absent && /\bcode ENOTCACHED\b/.test(end) ? absent : firstOf(BY_A_LAUNCHER, end);
}
