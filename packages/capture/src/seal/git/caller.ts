import {
  type Cleanup,
  type CommitOptions,
  cleanupRulesFor,
  type GitCommand,
  parseGitCommand,
  readCommitOptions,
  readGitCommand,
} from "@whytrail/git";

/** The git process that runs a hook. */
export interface Caller {
  /** Undefined where the system hides the parent process, as Git for Windows does. */
  pid: number | undefined;
  command: GitCommand | undefined;
  /** Set only when the command is `git commit`. */
  options: CommitOptions | undefined;
}

type Settings = ReadonlyMap<string, string>;

export function readCaller(pid: number | undefined, settings: Settings): Caller {
  const seen = pid === undefined ? undefined : readGitCommand(pid);
  const told = settings.get("whytrail.arguments");
  const command = seen?.isExact || !told ? seen : parseGitCommand(["git", ...JSON.parse(told)], true);
  return { pid, command, options: command?.name === "commit" ? readCommitOptions(command) : undefined };
}

/** Git's arguments, with a copy in a setting, so that hooks can read them where the system hides command lines. */
export function withArgumentsForHooks(args: readonly string[]): string[] {
  return ["-c", `whytrail.arguments=${JSON.stringify(args)}`, ...args];
}

export const lastOption = ({ options }: Caller, name: string): string | undefined =>
  options?.get(name)?.at(-1);
export const hasOption = (caller: Caller, name: string): boolean => lastOption(caller, name) !== undefined;

/** Whether a process is still at work on a commit. Its id alone may belong to another program by now. */
export function isCommitting(pid: number): boolean {
  return pid > 0 && ["commit", "merge", "cherry-pick", "revert"].includes(readGitCommand(pid)?.name ?? "");
}

/**
 * Whether git treats the message as edited. GIT_EDITOR is ":" when git opens no editor, but scripts set that value too,
 * so the options decide.
 */
export function isEdited(caller: Caller): boolean {
  if (process.env.GIT_EDITOR !== ":" || hasOption(caller, "edit")) return true;
  if (!caller.options || caller.options.has("edit")) return false;
  return !["message", "file", "reuse-message", "fixup"].some((name) => hasOption(caller, name));
}

export function messageCleanup(
  caller: Caller,
  settings: Settings,
  file: string,
  edited = isEdited(caller),
): Cleanup {
  const comment = settings.get("core.commentstring") ?? settings.get("core.commentchar");
  const mode = lastOption(caller, "cleanup") ?? settings.get("commit.cleanup");
  return cleanupRulesFor(file, edited, mode, comment && Buffer.from(comment).toString("latin1"));
}
