import { createHash, randomBytes } from "node:crypto";
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { findRepo, NotARepository, type Repo } from "@whytrail/git";
import { type ProcessHandle, UserError } from "@whytrail/system";

/** Starts a run's process, which does nothing until it is released. */
export type Launcher = (home: RunHome, id: string) => { handle: ProcessHandle; release(): void };

/** Where the runs of a repository, or of a folder outside git, are kept, and how they are started. */
export interface RunHome {
  cwd: string;
  repo: Repo | undefined;
  folder: string;
  /** The user's environment, for agents and commands. It is never stored. */
  env: NodeJS.ProcessEnv;
  launch: Launcher;
}

const RUN_ID = /^[a-z]+-[0-9a-f]{8}$/;

export async function findRunHome(cwd: string, launch: Launcher, env = process.env): Promise<RunHome> {
  const repo = await findRepo(cwd).catch((error: unknown) => {
    if (!(error instanceof NotARepository)) throw error;
  });
  if (repo) return repoRunHome(repo, launch, env);
  const real = realpathSync(cwd);
  return {
    cwd: real,
    repo: undefined,
    folder: join(stateFolder(env), "runs", pathDigest(real)),
    env,
    launch,
  };
}

export function stateFolder(env: NodeJS.ProcessEnv): string {
  const configured = env.XDG_STATE_HOME;
  const base =
    configured && isAbsolute(configured) ? configured : join(env.HOME ?? homedir(), ".local", "state");
  return join(base, "whytrail");
}

export function repoRunHome(repo: Repo, launch: Launcher, env: NodeJS.ProcessEnv): RunHome {
  return { cwd: repo.root, repo, folder: join(repo.commonDir, "whytrail", "runs"), env, launch };
}

export function pathDigest(path: string): string {
  return createHash("sha256").update(path).digest("hex").slice(0, 16);
}

export function newRunId(kind: string): string {
  return `${kind}-${randomBytes(4).toString("hex")}`;
}

export function isRunId(text: string): boolean {
  return RUN_ID.test(text);
}

export function hasRun(home: RunHome, id: string): boolean {
  return isRunId(id) && statSync(runPath(home, id), { throwIfNoEntry: false }) !== undefined;
}

export function runPath(home: RunHome, id: string, ...parts: string[]): string {
  if (!isRunId(id)) throw new UserError("That is not a run's id. `whytrail runs list` shows them.");
  return join(home.folder, id, ...parts);
}
