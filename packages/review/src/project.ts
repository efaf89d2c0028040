import { readdirSync } from "node:fs";
import { diffText } from "@whytrail/engine";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { HISTORY_DIR } from "@whytrail/history";
import { holdsSecrets, type Redactor } from "@whytrail/redact";

const DIFF_BYTES = 60 * 1024;

export async function projectFiles(cwd: string, repo: Repo | undefined): Promise<string[]> {
  const paths = repo
    ? await gitRecords(repo.root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    : readdirSync(cwd, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  return [...new Set(paths)].filter((path) => !path.startsWith(HISTORY_DIR) && !holdsSecrets(path));
}

export async function filesWith({ root }: Repo, names: readonly string[]): Promise<string[]> {
  const patterns = names.flatMap((name) => ["-e", name]);
  return names.length > 0
    ? gitRecords(root, ["grep", "--no-color", "-z", "-lIFw", ...patterns], { okCodes: [1] })
    : [];
}

/** The branch with its uncommitted work; on the default branch that work alone, or else the last commit. */
export async function changeUnderReview(
  repo: Repo,
  redactor: Redactor,
): Promise<{ title: string; text: string } | undefined> {
  const limits = { maxBytes: DIFF_BYTES, redactor };
  const ask = (...args: string[]): Promise<string> => git(repo.root, args, { okCodes: [1, 128] });
  const head = await ask("rev-parse", "-q", "--verify", "HEAD");
  let base = "";
  for (const name of ["origin/HEAD", "main", "master"]) base ||= await ask("merge-base", "HEAD", name);
  const from = base && base !== head ? base : undefined;
  const text = await diffText(repo, { of: "worktree", from }, limits);
  if (text)
    return { title: from ? `Diff: all work since ${from.slice(0, 7)}` : "Diff: uncommitted work", text };
  return head
    ? {
        title: `Diff: the last commit, ${head.slice(0, 7)}`,
        text: await diffText(repo, { commit: head }, limits),
      }
    : undefined;
}
