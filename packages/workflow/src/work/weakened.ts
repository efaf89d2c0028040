import { findWeakening, projectCommands, type Weakening } from "@whytrail/workspace";
import { findBase } from "../state/base.ts";
import type { WorkScope } from "./scope.ts";

const SHOWN = 5;

/** Why an edit may not be kept. Dev may rework the tests that the workflow wrote, and the test loop may not. */
export async function whyWeakened(scope: WorkScope, from: string, to: string): Promise<string | undefined> {
  const { run, copies, phase, approved } = scope;
  if (phase === "spec" || phase === "plan") return undefined;
  const { test, lint, typecheck } = await projectCommands(run.cwd, run.config);
  const commands = [test, lint, typecheck, ...(phase === "dev" ? [] : approved)];
  const paths = (await copies.store.changes(from, to)).map(({ path }) => path);
  const between = async (old: string, now: string): Promise<Weakening[]> => {
    const files = [];
    for (const path of paths) {
      files.push({ path, before: await copies.read(old, path), after: await copies.read(now, path) });
    }
    const manifest = await copies.read(old, "package.json");
    return findWeakening(files, { commands, read: () => manifest });
  };
  // A project with no checks yet has none to weaken, and must be able to get some.
  const counts = ({ kind }: Weakening): boolean => kind !== "changed-command" || commands.some(Boolean);
  let found = await between(from, to);
  const bases = phase === "dev" && found.length > 0 ? await baseTrees(scope) : [];
  for (const base of bases) {
    // What a person had changed already is not held against the agent.
    const known = new Set((await between(base, from)).map(told));
    found = (await between(base, to)).filter((one) => !known.has(told(one)));
    if (found.some(counts)) break;
  }
  found = found.filter(counts);
  if (found.length === 0) return undefined;
  return `It weakens the checks, which only a person may do. ${found.slice(0, SHOWN).map(told).join("; ")}.`;
}

const told = ({ path, detail }: Weakening): string => `${path}: ${detail}`;

/** After a merge or a rebase, only the first base has the tests that the branch had before the workflow. */
async function baseTrees(scope: WorkScope): Promise<string[]> {
  const bases = new Set([scope.located.workflow.base, await findBase(scope.located)]);
  const trees = await Promise.all([...bases].map((base) => treeOf(scope, base)));
  return trees.every((tree) => tree !== undefined) ? trees : [];
}

/** Undefined when the clone lacks that commit. Then every test counts as one that existed. */
async function treeOf({ copies }: WorkScope, base: string | undefined): Promise<string | undefined> {
  if (!base) return copies.store.git(["mktree"], { input: "" });
  const found = await copies.store.git(["cat-file", "--batch-check"], { input: `${base}^{tree}\n` });
  return /^(\w+) tree /.exec(found)?.[1];
}
