import {
  type Cleanup,
  type CommitOptions,
  cleanupOf,
  type GitCommand,
  gitCommand,
  readCommitOptions,
  readGitCommand,
} from "@whytrail/git";

/** The git process that runs a hook. */
export interface Caller {
  /** Undefined where the system hides it, and then so is the rest. */
  pid: number | undefined;
  command: GitCommand | undefined;
  /** Only of a `git commit`. */
  options: CommitOptions | undefined;
}

type Settings = ReadonlyMap<string, string>;

export function readCaller(pid: number | undefined, settings: Settings): Caller {
  const seen = pid === undefined ? undefined : readGitCommand(pid);
  const told = settings.get("whytrail.arguments");
  const command = seen?.isExact || !told ? seen : gitCommand(["git", ...JSON.parse(told)], true);
  return { pid, command, options: command?.name === "commit" ? readCommitOptions(command) : undefined };
}

/** Git's arguments, with a copy of them for the hooks of a system that hides command lines. */
export function toldToHooks(args: readonly string[]): string[] {
  return ["-c", `whytrail.arguments=${JSON.stringify(args)}`, ...args];
}

export const optionOf = ({ options }: Caller, name: string): string | undefined => options?.get(name)?.at(-1);
export const hasOption = (caller: Caller, name: string): boolean => optionOf(caller, name) !== undefined;

/** Whether a process is still at work on a commit. Its id alone may belong to another program by now. */
export function isCommitting(pid: number): boolean {
  return pid > 0 && ["commit", "merge", "cherry-pick", "revert"].includes(readGitCommand(pid)?.name ?? "");
}

/** Git sets GIT_EDITOR to ":" when it opens no editor. Scripts set it so too, and git then cleans as after one. */
export function isEdited(caller: Caller): boolean {
  if (process.env.GIT_EDITOR !== ":" || hasOption(caller, "edit")) return true;
  if (!caller.options || caller.options.has("edit")) return false;
  return !["message", "file", "reuse-message", "fixup"].some((name) => hasOption(caller, name));
}

export function cleanupFor(
  caller: Caller,
  settings: Settings,
  file: string,
  edited = isEdited(caller),
): Cleanup {
  const comment = settings.get("core.commentstring") ?? settings.get("core.commentchar");
  const mode = optionOf(caller, "cleanup") ?? settings.get("commit.cleanup");
  return cleanupOf(file, edited, mode, comment && Buffer.from(comment).toString("latin1"));
}
