import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, extname, isAbsolute, join } from "node:path";

const isWindows = (): boolean => process.platform === "win32";

/**
 * The absolute path of a program, given its bare name or an absolute path. It starts nothing.
 * Nothing relative counts, in `name` or on PATH, since that would let a repository plant a program.
 */
export function findProgram(name: string, env: Record<string, string | undefined>): string | undefined {
  const spellings = isWindows() ? withExtensions(name, readEnv(env, "PATHEXT")) : [name];
  if (isAbsolute(name)) return spellings.find(isProgram);
  if (basename(name) !== name) return undefined;
  return (readEnv(env, "PATH") ?? "")
    .split(delimiter)
    .map((folder) => (isWindows() ? folder.replaceAll('"', "") : folder))
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => spellings.map((spelling) => join(folder, spelling)))
    .find(isProgram);
}

/** npm puts a shell script with no extension beside each `.cmd`, and Windows cannot start that one. */
export function withExtensions(name: string, pathext = ".COM;.EXE;.BAT;.CMD"): string[] {
  const extensions = pathext.toLowerCase().split(";").filter(Boolean);
  return extensions.includes(extname(name).toLowerCase()) ? [name] : extensions.map((end) => name + end);
}

/** Windows spells it `Path`, and a copy of `process.env` no longer ignores case. */
function readEnv(env: Record<string, string | undefined>, name: string): string | undefined {
  return isWindows() ? Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] : env[name];
}

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
