import { readdirSync } from "node:fs";
import { type DiffRange, diffText } from "@whytrail/engine";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, HISTORY_DIR } from "@whytrail/history";
import { isSecretsFile, type Redactor } from "@whytrail/redact";
import { workNamedIn } from "../topic.ts";

const DIFF_BYTES = 60 * 1024;

export async function projectFiles(cwd: string, repo: Repo | undefined): Promise<string[]> {
  const paths = repo
    ? await gitRecords(repo.root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    : readdirSync(cwd, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  return [...new Set(paths)].filter((path) => !path.startsWith(HISTORY_DIR) && !isSecretsFile(path));
}

export async function filesWith({ root }: Repo, names: readonly string[]): Promise<string[]> {
  const patterns = names.flatMap((name) => ["-e", name]);
  return names.length > 0
    ? gitRecords(root, ["grep", "--no-color", "-z", "-lIFw", ...patterns], { okCodes: [1] })
    : [];
}

/** whytrail's own files are no part of the user's work, unless the topic names their folder. */
export const folderLeftOut = (topic: string): string =>
  topic.includes(`${CONTEXT_DIR}/`) ? HISTORY_DIR : CONTEXT_DIR;

interface ChangeUnderReview {
  title: string;
  text: string;
  range: DiffRange;
  /** In a review of staged work: the files whose text on disk is not the staged one. */
  unstaged?: string[];
}

/**
 * The staged or the uncommitted work, if the topic asks for it and there is any. Otherwise the branch with its
 * uncommitted work; on the default branch that work alone, or else the last commit.
 */
export async function changeUnderReview(
  repo: Repo,
  redactor: Redactor,
  topic = "",
): Promise<ChangeUnderReview | undefined> {
  const options = { maxBytes: DIFF_BYTES, redactor, exclude: folderLeftOut(topic) };
  const diff = async (title: string, range: DiffRange) => {
    const text = await diffText(repo, range, options);
    return text ? { title: `Diff: ${title}`, text, range } : undefined;
  };
  const asked = workNamedIn(topic);
  const staged = asked === "staged" && (await diff("staged work", { of: "index" }));
  if (staged) return { ...staged, unstaged: await gitRecords(repo.root, ["ls-files", "-z", "--modified"]) };

  const ask = (...args: string[]): Promise<string> => git(repo.root, args, { okCodes: [1, 128] });
  const head = await ask("rev-parse", "-q", "--verify", "HEAD");
  let base = "";
  for (const name of ["origin/HEAD", "main", "master"]) base ||= await ask("merge-base", "HEAD", name);
  const isAhead = base !== "" && base !== head;
  let change = asked || !isAhead ? await diff("uncommitted work", { of: "worktree" }) : undefined;
  if (isAhead) change ??= await diff(`all work since ${base.slice(0, 7)}`, { of: "worktree", from: base });
  if (head) change ??= await diff(`the last commit, ${head.slice(0, 7)}`, { commit: head });
  return change;
}
