import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "@whytrail/system";
import { GitError, NotARepository, NoWorkTree } from "./errors.ts";
import { git } from "./run.ts";

/** A work tree and its git directories, all as absolute paths. */
export interface Repo {
  root: string;
  /** This worktree's own git directory. */
  gitDir: string;
  /** The git directory that all worktrees share. */
  commonDir: string;
}

export async function findRepo(cwd: string): Promise<Repo> {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${cwd} is not a folder. Check the path.`);
  }
  try {
    const paths = await git(
      cwd,
      ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"],
      { env: { LC_ALL: "C" } },
    );
    const [root = "", gitDir = "", commonDir = ""] = paths.split("\n").map((path) => resolve(cwd, path));
    return { root, gitDir, commonDir };
  } catch (error) {
    throw error instanceof GitError ? explainRefusal(resolve(cwd), error) : error;
  }
}

function explainRefusal(folder: string, error: GitError): UserError {
  if (error.stderr.includes("not a git repository")) {
    return new NotARepository(
      `${folder} is not in a git repository. Go to one, pass -C <dir>, or run \`git init\`.`,
    );
  }
  if (error.stderr.includes("must be run in a work tree")) {
    return new NoWorkTree(`${folder} has no work tree. Run whytrail in a checkout of this git repository.`);
  }
  return new UserError(`git cannot open ${folder}: ${error.stderr.trim().replace(/^fatal: /, "")}`);
}

/** The repository of a hook, which knows where it is and need not start git to ask. */
export function repoAt(root: string, gitDirectory: string): Repo {
  const gitDir = resolve(root, gitDirectory);
  const pointer = resolve(gitDir, "commondir");
  return {
    root,
    gitDir,
    commonDir: existsSync(pointer) ? resolve(gitDir, readFileSync(pointer, "utf8").trim()) : gitDir,
  };
}
