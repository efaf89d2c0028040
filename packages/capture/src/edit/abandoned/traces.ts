import { addedDependencyNames, isManifestPath } from "@whytrail/extract";
import { git, gitRecords } from "@whytrail/git";
import { CONTEXT_DIR, type WriteContext } from "@whytrail/history";
import { decodeLossy } from "@whytrail/system";
import { isScratch, readWorkFile, uncommittedFiles } from "../../notes/git/changed-files.ts";
import { TRUNKS } from "../../seal/pending/standalone.ts";
import { coversAnyFile } from "../../seal/plan/candidates.ts";

/** What the work tree and the branch still show of an experiment. `only` narrows it to some files or folders. */
export async function readTraces(
  context: WriteContext,
  only: readonly string[],
): Promise<{ files: string[]; dependencies: string[] }> {
  const { repo, store } = context;
  const base = await branchStart(context);
  const changed = await gitRecords(repo.root, ["diff-tree", "-r", "-z", "--name-only", base, "HEAD", "--"]);
  for (const file of await uncommittedFiles(repo)) if (!isScratch(file)) changed.push(file.path);
  const files = [...new Set(changed)].filter(
    (path) =>
      !path.startsWith(`${CONTEXT_DIR}/`) &&
      (only.length === 0 || only.includes(".") || coversAnyFile(only, new Set([path]))),
  );
  const dependencies = new Set<string>();
  for (const path of files.filter(isManifestPath)) {
    const sides = [(await store.reader.read(`${base}:${path}`))?.content, readWorkFile(repo, path)];
    const [before = "", after = ""] = sides.map((content) => content && decodeLossy(content));
    for (const name of addedDependencyNames(path, before, after)) dependencies.add(name);
  }
  return { files: files.length > 0 ? files : [...only], dependencies: [...dependencies] };
}

/** Where the branch left the main line. On the main line itself, only uncommitted work is the experiment. */
async function branchStart({ repo, branch }: WriteContext): Promise<string> {
  if (TRUNKS.includes(branch)) return "HEAD";
  const refs = ["refs/remotes/origin/HEAD", ...TRUNKS.map((name) => `refs/heads/${name}`)];
  const trunks = await gitRecords(repo.root, ["for-each-ref", "--format=%(objectname)", ...refs]);
  const base =
    trunks.length > 0 && (await git(repo.root, ["merge-base", "HEAD", ...trunks], { okCodes: [1] }));
  return base || "HEAD";
}
