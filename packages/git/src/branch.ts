import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "./repo.ts";
import { git } from "./run.ts";

const HEADS = "refs/heads/";

/** The ref that HEAD points to, or undefined when it is detached. */
export async function headRef(repo: Repo): Promise<string | undefined> {
  const ref = /^ref: (refs\/.+)\n?$/.exec(readFileSync(join(repo.gitDir, "HEAD"), "utf8"))?.[1];
  // With reftable the file holds a placeholder, and only git knows.
  if (ref && ref !== `${HEADS}.invalid`) return ref;
  return (await git(repo.root, ["symbolic-ref", "-q", "HEAD"], { okCodes: [1] })) || undefined;
}

/** The commit at HEAD, or undefined before the first one. */
export async function readHeadOid(repo: Repo): Promise<string | undefined> {
  const ask = ["rev-parse", "-q", "--verify", "HEAD"];
  return readLooseHead(repo) ?? ((await git(repo.root, ask, { okCodes: [1] })) || undefined);
}

/** Reads HEAD's commit from the branch's own file, to save starting git. Undefined for a packed ref or reftable. */
function readLooseHead({ gitDir, commonDir }: Repo): string | undefined {
  try {
    const head = readFileSync(join(gitDir, "HEAD"), "utf8");
    const ref = /^ref: (refs\/heads\/.+)\n$/.exec(head)?.[1];
    return /^([0-9a-f]{40}|[0-9a-f]{64})\n$/.exec(
      ref ? readFileSync(join(commonDir, ref), "utf8") : head,
    )?.[1];
  } catch {
    return undefined;
  }
}

/** The branch being worked on, also in the middle of its rebase. Undefined when HEAD is simply detached. */
export async function currentBranch(repo: Repo): Promise<string | undefined> {
  const ref = (await headRef(repo)) ?? rebasedRef(repo);
  return ref?.startsWith(HEADS) ? ref.slice(HEADS.length) : undefined;
}

function rebasedRef(repo: Repo): string | undefined {
  for (const backend of ["rebase-merge", "rebase-apply"]) {
    try {
      return readFileSync(join(repo.gitDir, backend, "head-name"), "utf8").trim();
    } catch {
      // No rebase with this backend.
    }
  }
  return undefined;
}
