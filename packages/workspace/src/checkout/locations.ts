import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { pathDigest, type Run, runPath, stateFolder } from "@whytrail/engine";
import { findRepo, type Repo } from "@whytrail/git";

/** The files and folders of one run's workspace. */
export interface WorkspacePaths {
  store: string;
  ledger: string;
  journal: string;
  children: string;
  /** The run's copy of the guardian's program. */
  guardian: string;
  /** Holds the next five. It is outside the repository, since agents and test runners avoid paths with `.git`. */
  copies: string;
  /** Where agents work. */
  scratch: string;
  worktree: string;
  setUpMark: string;
  /** A throwaway worktree at some commit. */
  head: string;
  /** A spare copy of the installed packages. */
  packages: string;
  /** Originals that could not be put back. Nothing ever deletes these. */
  rescued: string;
}

/** Holds copies and worktrees. Under a name with a leading dot, as in `~/.local`, many tools take every file for hidden. */
export function workFolder(env: NodeJS.ProcessEnv): string {
  const state = stateFolder(env);
  return /[\\/]\./.test(state) ? join(env.HOME ?? homedir(), "whytrail-work") : state;
}

/** Where copies and worktrees may be. Those of an earlier release are in the state folder. */
export const workFolders = (env: NodeJS.ProcessEnv): string[] => [
  ...new Set([workFolder(env), stateFolder(env)]),
];

export function workspacePaths({ home, id, cwd }: Run): WorkspacePaths {
  const name = `${pathDigest(home.folder)}-${id}`;
  const earlier = join(stateFolder(home.env), "work", name);
  const copies = existsSync(earlier) ? earlier : join(workFolder(home.env), "work", name);
  // Some tools name a project after its folder.
  const project = basename(cwd) || "project";
  return {
    store: runPath(home, id, "checkout", "store"),
    ledger: runPath(home, id, "checkout", "ledger.json"),
    journal: runPath(home, id, "checkout", "placed"),
    children: runPath(home, id, "children"),
    guardian: runPath(home, id, "checkout", "guardian.cjs"),
    copies,
    scratch: join(copies, "scratch", project),
    worktree: join(copies, "worktree", project),
    setUpMark: join(copies, "worktree-is-set-up"),
    head: join(copies, "head", project),
    packages: join(copies, "packages"),
    rescued: join(stateFolder(home.env), "rescued", name),
  };
}

/** The run's own checkout, or its worktree. */
export const repoAtRoot = async ({ repo }: Run, root: string): Promise<Repo> =>
  repo?.root === root ? repo : findRepo(root);
