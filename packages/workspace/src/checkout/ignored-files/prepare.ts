import { basename, join } from "node:path";
import type { Run } from "@whytrail/engine";
import { readHeadOid } from "@whytrail/git";
import { isSecretsFile } from "@whytrail/redact";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { lstatIfPresent } from "../paths.ts";
import { copiedListPath } from "../trees/scratch.ts";
import type { TreeStore } from "../trees/store.ts";
import type { CheckoutStart } from "../types.ts";
import { copyIgnored } from "./copy.ts";
import { isInstalled, isSmall, listIgnored } from "./list.ts";

type Project = Pick<Run, "cwd" | "repo">;

/** Gives a copy that was just reset what an agent needs to run its code: the dependencies and the history. */
export async function prepareAgentCopy(
  project: Project,
  store: TreeStore,
  dir: string,
  index = store.index,
): Promise<void> {
  const { dependencies } = await listIgnored(project.cwd, project.repo);
  const missing = dependencies.filter((path) => !lstatIfPresent(join(dir, path)));
  replaceFile(copiedListPath(dir), missing.join("\0"));
  await copyIgnored(project.cwd, dir, missing, { isForAgent: true });
  await shareHistory(project, store, dir, index);
}

/** The copy's repository reads the objects through an alternate, which git never writes to. It has no remote. */
async function shareHistory({ repo }: Project, store: TreeStore, dir: string, index: string): Promise<void> {
  const head = repo && (await readHeadOid(repo));
  if (!head) return;
  const { gitDir } = store.repo;
  const files = {
    "objects/info/alternates": `${join(gitDir, "objects")}\n`,
    "refs/heads/scratch": `${head}\n`,
    config: head.length > 40 && "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n",
    shallow: readIfPresent(join(repo.commonDir, "shallow")),
    "info/exclude": readIfPresent(join(gitDir, "info", "exclude")),
    "info/attributes": readIfPresent(join(gitDir, "info", "attributes")),
    // So that `git diff` shows the agent its own edits.
    index: readIfPresent(index),
  };
  for (const [name, content] of Object.entries(files))
    if (content) replaceFile(join(dir, ".git", name), content);
}

const isEnvFile = (path: string): boolean => /^\.env|\.env$/.test(basename(path));

/** Whether the checkout has more than a clone would after its setup: ignored or left-out files that a fix could lean on. */
export async function hasExtras({ cwd, repo }: Project, { left_out }: CheckoutStart): Promise<boolean> {
  const { dependencies, settings, others } = await listIgnored(cwd, repo);
  const loose = dependencies.filter((path) => !isInstalled(cwd, path));
  return [...loose, ...settings, ...others, ...left_out].some((path) => !isEnvFile(path));
}

/**
 * Copies ignored and left-out files into a worktree where only commands run. With `isBare`, only installed
 * dependencies, `.env` files and submodules.
 */
export async function prepareWorktree(
  { cwd, repo }: Project,
  dir: string,
  { left_out }: CheckoutStart,
  isBare = false,
): Promise<void> {
  const { dependencies, settings, others } = await listIgnored(cwd, repo);
  const isSubmodule = (path: string): boolean => !!lstatIfPresent(join(dir, path))?.isDirectory();
  const isWanted = (path: string): boolean => !isBare || isEnvFile(path);
  const paths = [
    ...dependencies.filter((path) => !isBare || isInstalled(cwd, path)),
    ...settings.filter(isWanted),
    ...others.filter((path) => isWanted(path) && isSmall(join(cwd, path))),
    ...left_out.filter((path) => (isSecretsFile(path) && isWanted(path)) || isSubmodule(path)),
  ];
  await copyIgnored(cwd, dir, paths, { isForAgent: false });
}

/** Gives a long-lived worktree the dependencies and secret settings. It makes its own build output. */
export async function prepareLastingWorktree({ cwd, repo }: Project, dir: string): Promise<void> {
  const { dependencies, settings } = await listIgnored(cwd, repo);
  await copyIgnored(cwd, dir, [...dependencies, ...settings], { isForAgent: false });
}
