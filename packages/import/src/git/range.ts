import { GitError, gitRecords, type Repo } from "@whytrail/git";
import { BadArguments, UserError } from "@whytrail/system";

/**
 * The range as full commit ids, with `^` before those to exclude. Later git commands get these, never what the user
 * typed.
 */
export async function resolveRange(repo: Repo, range: string): Promise<string[]> {
  const refused = new (range.startsWith("-") ? BadArguments : UserError)(
    `${JSON.stringify(range)} is not a commit or a range of commits. Give one such as main, v1.0..HEAD or HEAD~50..`,
  );
  if (!range || range.startsWith("-")) throw refused;
  try {
    const ends = (await gitRecords(repo.root, ["rev-parse", range, "--"])).filter((line) => line !== "--");
    if (ends.length === 0 || !ends.every((end) => /^\^?[0-9a-f]{40,64}$/.test(end))) throw refused;
    // A tag is followed to its commit, and a tree or a file is refused.
    return await gitRecords(repo.root, ["rev-parse", ...ends.map((end) => `${end}^{commit}`)]);
  } catch (error) {
    throw error instanceof GitError ? refused : error;
  }
}

/** Oldest first, without merges. */
export function listCommits(repo: Repo, ends: readonly string[]): Promise<string[]> {
  const args = ["--no-replace-objects", "rev-list", "--no-merges", "--date-order", "--reverse", "--stdin"];
  return gitRecords(repo.root, args, { input: `${ends.join("\n")}\n` });
}

/** Refuses a partial clone that lacks old blobs: entries imported without their diffs would never be completed. */
export async function refusePartialClone(repo: Repo): Promise<void> {
  const filters = await gitRecords(
    repo.root,
    ["config", "--get-regexp", "^remote\\..*\\.partialclonefilter$"],
    { okCodes: [1] },
  );
  const key = filters.find((line) => /blob:none|tree:/.test(line))?.split(" ", 1)[0];
  if (!key) return;
  throw new UserError(
    `This partial clone lacks the old files that an import reads. Run \`git config --unset ${key}\` and \`git fetch --refetch\`, or import in a full clone.`,
  );
}
