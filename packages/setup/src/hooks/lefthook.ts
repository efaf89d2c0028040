import { spawnSync } from "node:child_process";
import { existsSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage, findProgram, listIfPresent, UserError } from "@whytrail/system";
import { TomlError } from "smol-toml";
import { readBytes, type SetupChanges } from "../changes.ts";
import { keepOriginal } from "../originals.ts";
import { readHook } from "./folder.ts";
import { RC_FILE, withOurSettings, withoutHookJobs, withoutOurSettings } from "./lefthook-config.ts";
import { HOOK_NAMES, LINE_MARK, launchCommand } from "./line.ts";
import { isLefthookScript, isUneditedInitHook } from "./script.ts";

// A job cannot do our work: lefthook stages fixed files after the last job, and runs it even when another has failed.
// So our line runs around lefthook, from its scripts. The config only brings it to teammates and to fresh scripts.

const RC = `case \${0##*/} in ${HOOK_NAMES.join(" | ")}) whytrail_hook=v2/\${0##*/} whytrail_in_rc=yes ${launchCommand("team")} ;; esac${LINE_MARK}\n`;

export const RC_CALL = `[ -f ${RC_FILE} ] && . ${RC_FILE}`;

export const runsOurRc = (root: string, script: string): boolean =>
  isLefthookScript(script) &&
  script.includes(`\n${RC_CALL}\n`) &&
  readBytes(join(root, RC_FILE))?.trimEnd() === RC.trimEnd();

/** The parser's own message is left out, since it quotes the file, which may hold a key. */
function placeOf(error: unknown): string {
  const line = error instanceof TomlError ? error.line : /\bat line (\d+)/.exec(errorMessage(error))?.[1];
  return line ? ` at line ${line}` : "";
}

function edit(changes: SetupChanges, path: string, change: (text: string) => string): boolean {
  const before = readBytes(path);
  if (before === undefined) return false;
  let after: string;
  try {
    after = change(before);
  } catch (error) {
    throw new UserError(
      `${changes.shown(path)} cannot be parsed${placeOf(error)}. Correct it, then run this again.`,
    );
  }
  if (after === before) return false;
  if (after === "" && path.endsWith("-local.yml")) changes.remove(path);
  else changes.write(path, after);
  return true;
}

/** A local file of ours would hide the user's own, since lefthook reads only the first. */
function removeLocalJobs(changes: SetupChanges): boolean {
  const path = join(changes.repo.root, "lefthook-local.yml");
  return edit(changes, path, (text) => withoutHookJobs(path, text));
}

export function installInLefthook(changes: SetupChanges, path: string, hooksFolder: string): void {
  const before = readBytes(path);
  const preCommit = readHook(join(hooksFolder, "pre-commit"));
  // Once its config names that hook, lefthook would set a hand-written one aside, and it would run no more.
  const withJob = preCommit === undefined || isLefthookScript(preCommit) || isUneditedInitHook(preCommit);
  const isEdited = edit(changes, path, (text) => withOurSettings(path, withoutHookJobs(path, text), withJob));
  if (isEdited) keepOriginal(changes, path, before);
  const rc = join(changes.repo.root, RC_FILE);
  if (readBytes(path)?.includes(RC_FILE) && changes.read(rc)?.trimEnd() !== RC.trimEnd())
    changes.write(rc, RC);
  if (removeLocalJobs(changes) || isEdited) renewScripts(changes, hooksFolder);
}

export function removeFromLefthook(
  changes: SetupChanges,
  path: string,
  hooksFolder: string,
  restored: ReadonlySet<string>,
): void {
  const isEdited =
    restored.has(path) ||
    edit(changes, path, (text) => withoutOurSettings(path, withoutHookJobs(path, text)));
  const rc = join(changes.repo.root, RC_FILE);
  if (existsSync(rc)) {
    changes.remove(rc);
    if (listIfPresent(dirname(rc)).length === 0) rmdirSync(dirname(rc));
  }
  if (removeLocalJobs(changes) || isEdited) renewScripts(changes, hooksFolder);
}

/** Has lefthook write its scripts for the config as it now is, and no others, if this clone uses them. */
function renewScripts({ repo, isDryRun }: SetupChanges, folder: string): void {
  const local = join(repo.root, "node_modules", "lefthook", "bin", "index.js");
  const [command, args] = existsSync(local)
    ? [process.execPath, [local]]
    : [findProgram("lefthook", process.env), []];
  const isInUse = listIfPresent(folder).some((name) => isLefthookScript(readHook(join(folder, name)) ?? ""));
  if (isDryRun || !command || !isInUse) return;
  const replaced = HOOK_NAMES.map((hook) => join(folder, hook))
    .map((path) => ({ path, script: readHook(path) ?? "" }))
    .filter(({ script }) => isLefthookScript(script) || isUneditedInitHook(script));
  for (const { path } of replaced) rmSync(path);
  const { status } = spawnSync(command, [...args, "install"], {
    cwd: repo.root,
    stdio: "ignore",
    timeout: 60_000,
  });
  if (status === 0) return;
  for (const { path, script } of replaced) writeFileSync(path, script, { encoding: "latin1", mode: 0o755 });
}
