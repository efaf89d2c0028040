import { pathDigest, snapshot } from "@whytrail/engine";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { findBase } from "./base.ts";
import { CACHES } from "./code-digest.ts";
import { readWorkflowFile } from "./files.ts";
import type { LocatedWorkflow } from "./types.ts";

const isCode = (path: string): boolean =>
  !path.startsWith(`${CONTEXT_DIR}/`) && !CACHES.test(path) && !/(^|\/)node_modules\//.test(path);

interface Change {
  path: string;
  /** Digests, which are stored and give nothing away: of its name and content, and for a new file of its content alone. */
  marks: string[];
}

/** Each file that differs from the base. */
async function changesSince(repo: Repo, base: string | undefined): Promise<Change[]> {
  const { tree } = await snapshot(repo, "worktree");
  const from = base ?? (await git(repo.root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }));
  const raw = ["diff-tree", "-r", "-z", "--no-renames", "--end-of-options", from, tree];
  // Pairs of ":<mode> <mode> <id before> <id after> <status>" and a path.
  const records = await gitRecords(repo.root, raw);
  return records.flatMap((path, at) => {
    const [, , before, after, status] = records[at - 1]?.split(" ") ?? [];
    if (at % 2 === 0 || !isCode(path) || before === after) return [];
    // Moving or copying a stray file is no work.
    const names = status === "A" ? [path, ""] : [path];
    return { path, marks: names.map((name) => pathDigest(`${after} ${name}`)) };
  });
}

/** Digests of the changes that exist when a workflow starts. They never count as its work. */
export async function changesAtStart(repo: Repo, base: string | undefined): Promise<string[]> {
  return (await changesSince(repo, base)).flatMap(({ marks }) => marks);
}

/** Adds the changes made during spec and plan, unless the plan names the file: someone may have begun early. */
export async function changesBeforeDev(located: LocatedWorkflow): Promise<string[]> {
  const plan = readWorkflowFile(located, "plan.md") ?? "";
  const named = new Set(plan.split(/[\s`'"()<>,;:*|]+/).map((word) => word.replace(/^\.\/|\.$/g, "")));
  const strays = (await changesSince(located.repo, await findBase(located))).filter(
    ({ path }) => !named.has(path),
  );
  return [...new Set([...(located.workflow.before_dev ?? []), ...strays.flatMap(({ marks }) => marks)])];
}

/** How many files are the workflow's work, and how many differ from the base only as they did before it. */
export async function countWork(located: LocatedWorkflow): Promise<{ changed: number; older: number }> {
  const before = new Set(located.workflow.before_dev);
  const changes = await changesSince(located.repo, await findBase(located));
  const changed = changes.filter(({ marks }) => !marks.some((mark) => before.has(mark))).length;
  return { changed, older: changes.length - changed };
}
