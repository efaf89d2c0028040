import { requireInitialised } from "@whytrail/capture";
import type { HookCall } from "@whytrail/coding-agents";
import { findRepo, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { type GitStep, readGitSteps } from "./shell/git-steps.ts";

export type RepositorySteps = [Repo, GitStep[]];

/** The steps of a shell command, for each repository that it commits to and that whytrail is set up in. */
export async function commitsByRepository({ command = "", cwd }: HookCall): Promise<RepositorySteps[]> {
  const repos = new Map<string, Repo | undefined>();
  const groups = new Map<string, RepositorySteps>();
  for (const step of readGitSteps(command, cwd)) {
    if (!repos.has(step.cwd)) repos.set(step.cwd, await initialisedRepo(step.cwd));
    const repo = repos.get(step.cwd);
    if (repo) groups.set(repo.root, [repo, [...(groups.get(repo.root)?.[1] ?? []), step]]);
  }
  return [...groups.values()].filter(([, steps]) => steps.some(({ kind }) => kind === "commit"));
}

/** Undefined outside a repository, and in one that whytrail is not set up in. */
export async function initialisedRepo(cwd: string): Promise<Repo | undefined> {
  try {
    const repo = await findRepo(cwd);
    await requireInitialised(repo);
    return repo;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
