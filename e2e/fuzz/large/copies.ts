// What a run copies of a checkout.
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import type { TestRepo } from "@whytrail/testing";
import { snapshot } from "../../../packages/engine/src/prompt-context/snapshot.ts";
import type { Run } from "../../../packages/engine/src/types.ts";
import { secretToPush } from "../../../packages/workspace/src/checkout/apply/secrets.ts";
import { captureStart } from "../../../packages/workspace/src/checkout/trees/read-checkout.ts";
import { TreeStore } from "../../../packages/workspace/src/checkout/trees/store.ts";
import { commitAll, filesOf, inRepo, type Limit, linesOf, MB } from "./limit.ts";

function copy({ dir, sandbox }: TestRepo, repo: Repo): Promise<string> {
  const run = { cwd: dir, repo, home: { env: sandbox.env } } as unknown as Run;
  return captureStart(run, new TreeStore(join(sandbox.dir, "store"))).then(
    ({ left_out }) => left_out.join(),
    (error: Error) => error.message,
  );
}

const untracked = (files: (size: number) => Record<string, string>, read = copy) =>
  inRepo((size, project, repo) => {
    project.commit("first");
    project.write(files(size));
    return read(project, repo);
  });

const empty = (count: number) => filesOf(count, () => "");

export const COPIES: Limit[] = [
  ["untracked files in a run", 20_000, untracked(empty), "at most 20000 untracked files"],
  ["an untracked file in a run", 4 * MB, untracked((size) => ({ "a.txt": linesOf(size) })), "a.txt"],
  [
    "a tracked file in a run",
    32 * MB,
    inRepo((size, project, repo) => {
      commitAll(project, [["first", { "a.txt": linesOf(size) }]]);
      return copy(project, repo);
    }),
    "a.txt",
  ],
  [
    "a file that is read before a push",
    4 * MB,
    inRepo(async (size, project, repo) => {
      const env = { A_TOKEN: "b".repeat(12) };
      commitAll(project, [["first", { "a.txt": linesOf(size - 12) + env.A_TOKEN }]]);
      return !(await secretToPush({ home: { env } }, repo, "HEAD"));
    }),
  ],
  [
    "untracked files in a review",
    2000,
    untracked(empty, async (_, repo) => (await snapshot(repo, "worktree")).leftOut.join()),
    "src/",
  ],
];
