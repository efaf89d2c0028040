import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findRepo, type Repo } from "@whytrail/git";

const repos = new Map<string, Repo>();

/** As `findRepo`, but asks git only once for a folder. */
export async function knownRepo(folder: string): Promise<Repo> {
  const cwd = resolve(folder);
  const known = repos.get(cwd);
  if (known && existsSync(join(known.root, ".git")) && existsSync(known.gitDir)) return known;
  const repo = await findRepo(cwd);
  repos.set(cwd, repo);
  return repo;
}
