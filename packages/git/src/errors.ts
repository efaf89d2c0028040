import { UserError } from "@whytrail/system";

export class NotARepository extends UserError {}

/** A bare repository, or the inside of a git directory. */
export class NoWorkTree extends UserError {}

export class GitError extends Error {
  override name = "GitError";
  readonly exitCode: number | null;
  readonly stderr: string;

  constructor(args: readonly string[], exitCode: number | null, stderr: string) {
    const command = args.find((arg, at) => !arg.startsWith("-") && args[at - 1] !== "-c");
    super(`git ${command} failed: ${stderr.trim().split("\n")[0] || `exit status ${exitCode}`}`);
    this.exitCode = exitCode;
    this.stderr = stderr;
  }
}
