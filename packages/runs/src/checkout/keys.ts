import { join } from "node:path";
import { keysIn } from "@whytrail/agents";
import { headOf, type Repo, runGit } from "@whytrail/git";
import type { Run } from "../engine/types.ts";
import { CommitRefused } from "./errors.ts";
import { contentAt } from "./plan.ts";

/**
 * Agents inherit the environment, and may write a key of it into code. Only exact values count: the redactor's
 * guesses would refuse every test that has a made-up password.
 */
export async function refuseKeys({ home, roster }: Run, repo: Repo, paths: readonly string[]): Promise<void> {
  const keys = Object.entries(home.env).flatMap(([name, value]) =>
    keysIn({ [name]: value }, roster.keyVariables).map((key) => ({ name, key })),
  );
  for (const path of keys.length > 0 ? paths : []) {
    const bytes = contentAt(join(repo.root, path))?.bytes;
    for (const { name, key } of keys) {
      if (!bytes?.includes(key) || (await isCommitted(repo, key))) continue;
      throw new CommitRefused(
        `${JSON.stringify(path)} holds the value of ${name} from your environment, so nothing was committed. The changes are in ${repo.root}. Take it out, and commit them yourself.`,
      );
    }
  }
}

/** Such as the password of a test database, which CI also sets as a variable. */
async function isCommitted(repo: Repo, key: string): Promise<boolean> {
  const head = await headOf(repo);
  if (!head) return false;
  // On stdin, since any user can read a process's arguments.
  const search = ["grep", "--quiet", "--fixed-strings", "-f", "-", head, "--"];
  return (await runGit(repo.root, search, { input: key, okCodes: [1] })).exitCode === 0;
}
