import { existsSync, lstatSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { listIfPresent } from "@whytrail/system";
import { asBytes, readBytes, type SetupChanges } from "../changes.ts";
import { shellQuotedPath } from "../link.ts";
import { ALL_HOOKS, type HookName, hasOurLine, hookLine, type LineKind, withoutOurLine } from "./line.ts";
import { ATTRIBUTES, unpinLineEnds } from "./line-ends.ts";
import {
  CREATED_HEADER,
  isPreCommitFrameworkScript,
  isShellScript,
  isUneditedInitHook,
  mayStartBlank,
  scriptWithLine,
  withWorkingShell,
} from "./script.ts";

const EXECUTABLE = 0o755;

/** Beside the hooks folder, so that a hook moved here keeps its name and its depth, which many rely on. */
const keptFolder = (folder: string): string => `${realpathSync(folder)}.before-whytrail`;

function runKept(folder: string, name: string): string {
  const kept = `"\${0%/*}"/../${asBytes(shellQuotedPath(`${basename(keptFolder(folder))}/${name}`))}`;
  return `[ ! -x ${kept} ] || exec ${kept} "$@"\n`;
}

/**
 * The pre-commit framework stashes unstaged work around its own hooks, and runs `<hook>.legacy` before that. In
 * `pre-commit` our step comes last, so there our line goes into the framework's script.
 */
export function hookFileName(folder: string, hook: HookName): string {
  return hook !== "pre-commit" && isPreCommitFrameworkScript(readHook(join(folder, hook)) ?? "")
    ? `${hook}.legacy`
    : hook;
}

/** Undefined also for a link that leads nowhere, and for a folder. */
export function readHook(path: string): string | undefined {
  return existsSync(path) && !lstatSync(realpathSync(path)).isDirectory() ? readBytes(path) : undefined;
}

export function isExecutable(path: string): boolean {
  return process.platform === "win32" || (lstatSync(realpathSync(path)).mode & 0o100) !== 0;
}

/** A shell script gets our line. Any other hook moves aside, and a script of ours runs it afterwards. */
export function installInFolder(
  changes: SetupChanges,
  folder: string,
  kind: LineKind,
  hooks: readonly HookName[],
): void {
  for (const hook of hooks) {
    const name = hookFileName(folder, hook);
    const path = join(folder, name);
    const line = hookLine(hook, kind === "local" && name !== hook ? "plain" : kind);
    const mayBeBlank = name === "post-commit" && kind !== "team" && mayStartBlank();
    const stats = lstatSync(path, { throwIfNoEntry: false });
    const script = readHook(path) ?? "";
    if (!stats || hasOurLine(script) || (stats.isFile() && isExecutable(path) && isShellScript(script))) {
      const startable = withWorkingShell(script.replaceAll("\r\n", "\n"));
      changes.write(path, scriptWithLine(startable, line, mayBeBlank), EXECUTABLE);
      if (stats && !isExecutable(path)) changes.makeExecutable(path);
    } else {
      const kept = join(keptFolder(folder), name);
      // A hook manager has written its hook again, over ours.
      if (lstatSync(kept, { throwIfNoEntry: false })?.isFile())
        changes.move(kept, `${kept}.${Date.now()}.old`, "moved");
      changes.move(path, kept, "moved");
      changes.write(path, CREATED_HEADER + line + runKept(folder, name), EXECUTABLE);
    }
  }
  if (!changes.isDryRun) linkNeighbours(folder);
}

/** A moved hook may load files from beside itself. */
function linkNeighbours(folder: string): void {
  const kept = keptFolder(folder);
  if (!existsSync(kept)) return;
  const ours = [ATTRIBUTES, ...ALL_HOOKS.flatMap((hook) => [hook, `${hook}.legacy`])];
  for (const name of listIfPresent(folder).filter(
    (file) => !file.endsWith(".sample") && !ours.includes(file),
  )) {
    try {
      symlinkSync(neighbourTarget(folder, name), join(kept, name));
    } catch {
      // It is there already, or this is Windows without the right to make links.
    }
  }
}

const neighbourTarget = (folder: string, name: string): string =>
  join("..", basename(realpathSync(folder)), name);

export function removeFromFolder(changes: SetupChanges, folder: string): void {
  if (!existsSync(folder)) return;
  unpinLineEnds(changes, folder);
  const kept = keptFolder(folder);
  const returned = new Set<string>();
  // Hook managers rename a hook that is in their way.
  for (const name of ALL_HOOKS.flatMap((hook) => [hook, `${hook}.legacy`, `${hook}.old`])) {
    const path = join(folder, name);
    const script = readHook(path) ?? "";
    if (!hasOurLine(script)) continue;
    const rest = withoutOurLine(script);
    // A committed hook may have been checked out with CRLF.
    const asWritten = rest.replaceAll("\r\n", "\n");
    const keptName = listIfPresent(kept).find((file) => asWritten === CREATED_HEADER + runKept(folder, file));
    if (keptName) {
      changes.move(join(kept, keptName), path, "restored");
      returned.add(keptName);
    } else if (isUneditedInitHook(script)) changes.remove(path);
    else changes.write(path, rest);
  }
  const isOurLink = (name: string): boolean =>
    lstatSync(join(kept, name)).isSymbolicLink() &&
    readlinkSync(join(kept, name)) === neighbourTarget(folder, name);
  if (!existsSync(kept)) return;
  if (listIfPresent(kept).every((name) => returned.has(name) || isOurLink(name))) changes.remove(kept);
  else
    changes.warnings.push(
      `${changes.shown(kept)} still holds hooks of yours, since their place was edited or taken.`,
    );
}
