import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { replaceFile } from "@whytrail/system";
import type { SetupChanges } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { readHook } from "./folder.ts";
import { HOOK_NAMES } from "./line.ts";
import { isGeneratedHook, mayStartBlank } from "./script.ts";

const STAMP = "hooks.stamp";

/**
 * Writes the stamp whose time run.sh compares with each hook's to notice a change. It lists the hooks whose file is
 * another tool's.
 */
export function stampHooks({ repo }: SetupChanges, folder: string): void {
  const foreign = HOOK_NAMES.filter((hook) => isGeneratedHook(readHook(join(folder, hook)) ?? ""));
  replaceFile(sharedPath(repo, STAMP), `${foreign.join(" ")}\n`);
  // run.sh then has the hooks written again once Git LFS is there.
  if (process.platform !== "win32" && !mayStartBlank()) replaceFile(sharedPath(repo, "not-blank"), "");
}

export const stampTime = (repo: Repo): number =>
  statSync(sharedPath(repo, STAMP), { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY;

export function removeStamp(changes: SetupChanges): void {
  const path = sharedPath(changes.repo, STAMP);
  if (existsSync(path)) changes.remove(path);
}
