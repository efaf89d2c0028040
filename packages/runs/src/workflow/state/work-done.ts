import { git, gitRecords } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { pathDigest } from "../../engine/home.ts";
import { snapshot } from "../../material/snapshot.ts";
import { baseOf } from "./base.ts";
import { CACHES } from "./code-digest.ts";
import type { Located } from "./types.ts";

/** A digest of the name and content of each file that differs from the base. Being stored, it must not give a name away. */
export async function changeMarks(located: Located): Promise<string[]> {
  const { repo } = located;
  const [base, { tree }] = await Promise.all([baseOf(located), snapshot(repo, "worktree")]);
  const from = base ?? (await git(repo.root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }));
  const raw = ["diff-tree", "-r", "-z", "--no-renames", "--end-of-options", from, tree];
  // Pairs of ":<mode> <mode> <id before> <id after> <status>" and a path.
  const records = await gitRecords(repo.root, raw);
  return records.flatMap((path, at) => {
    const [, , before, after] = records[at - 1]?.split(" ") ?? [];
    const isCode =
      !path.startsWith(`${CONTEXT_DIR}/`) && !CACHES.test(path) && !/(^|\/)node_modules\//.test(path);
    return at % 2 === 1 && isCode && before !== after ? pathDigest(`${after} ${path}`) : [];
  });
}

/** How many files have changed in dev, and how many differ from the base only as they did before it. */
export async function workDone(located: Located): Promise<{ changed: number; older: number }> {
  const before = new Set(located.workflow.before_dev);
  const marks = await changeMarks(located);
  const changed = marks.filter((mark) => !before.has(mark)).length;
  return { changed, older: marks.length - changed };
}
