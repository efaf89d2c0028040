import { existsSync } from "node:fs";
import { join } from "node:path";
import { findWeakening, isTestFile } from "@whytrail/workspace";
import type { DebugContext } from "../context.ts";
import { pathInTree } from "../judge-results/evidence.ts";

/** What a turn really did, whatever its reply says. */
export interface TurnChanges {
  /** The paths that the turn changed. */
  tests: string[];
  others: string[];
  weakening: string[];
  /** Edits to the script behind the reproduction, which could then pass with the bug still there. */
  reproEdits?: string[];
  /** The file that the reply names, if it is a test and exists. */
  testFile?: string | undefined;
  /** All that has changed since the run began. */
  files: string[];
  diff: string;
}

const CHECK_SCRIPT = /repro|check|test|verify|^package\.json$/i;

export function inspectChanges(
  { run, workspace, commands, repro, record }: DebugContext,
  name: string,
  from: string,
  to: string,
  named?: string,
): Promise<TurnChanges> {
  return run.step(name, async () => {
    const start = workspace.start.tree;
    const changedSince = async (tree: string) => (await workspace.changes(tree, to)).map(({ path }) => path);
    const paths = await changedSince(from);
    const changes = [];
    for (const path of paths)
      changes.push({ path, before: await workspace.read(from, path), after: await workspace.read(to, path) });
    const manifest =
      paths.length > 0 && existsSync(join(workspace.root, "package.json"))
        ? await workspace.read(from, "package.json")
        : undefined;
    const read = (path: string) => (path === "package.json" ? manifest : undefined);
    const checks = [commands.test, record.attempts.at(-1)?.red?.command];
    const weakening = findWeakening(changes, { commands: checks, read });
    // The reproduction may run the faulty file itself, which the fix has to be free to edit.
    const isAtFault = (path: string) => record.diagnosis?.files.includes(path) && !CHECK_SCRIPT.test(path);
    const reproEdits = (repro ? findWeakening(changes, { commands: [repro], read }) : [])
      .filter(({ path }) => !isAtFault(path) && !weakening.some((known) => known.path === path))
      .map(({ path }) => `The reproduction runs ${path}, which was changed, so its passing proves nothing.`);
    const tests = paths.filter(isTestFile);
    const claimed = named && pathInTree(named);
    const isThere =
      claimed &&
      isTestFile(claimed) &&
      (changes.find(({ path }) => path === claimed)?.after ?? (await workspace.read(to, claimed))) !==
        undefined;
    return {
      tests,
      others: paths.filter((path) => !isTestFile(path)),
      weakening: weakening.map(({ path, kind, detail }) => `${path} (${kind}): ${detail}.`),
      reproEdits,
      testFile: isThere ? claimed : undefined,
      files: from === start ? paths : await changedSince(start),
      diff: await workspace.diff(start, to),
    };
  });
}
