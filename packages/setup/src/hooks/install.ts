import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Changes } from "../changes.ts";
import { detectHooks, type HookSetup } from "./detect.ts";
import { installInFolder, readHook, removeFromFolder } from "./folder.ts";
import { installForwarders, removeForwarders } from "./forward.ts";
import { installInHusky, removeFromHusky, setUpHusky, undoHuskySetUp } from "./husky.ts";
import { installInLefthook, removeFromLefthook } from "./lefthook.ts";
import { hasOurLine, type LineKind } from "./line.ts";

export interface HookOptions {
  /** Set husky up if it is not. */
  husky?: boolean | undefined;
  /** Write into a hooks folder that other repositories use. */
  sharedHooks?: boolean | undefined;
}

export type HookMethod = "husky" | "lefthook" | "folder" | "forwarded";

export async function installHooks(changes: Changes, options: HookOptions): Promise<HookMethod> {
  let setup = await detectHooks(changes.repo);
  // In a new worktree, git is told to use husky's folder, which nothing has filled yet.
  if (setup.husky?.isActive !== true && (options.husky || (setup.husky && setup.place === "team"))) {
    setUpHusky(changes, setup.folder);
    setup = await detectHooks(changes.repo);
  }
  if (setup.husky) installInHusky(changes, setup.husky.folder);
  if (setup.husky?.isActive) return "husky";
  if (setup.lefthookConfig && installInLefthook(changes, setup.lefthookConfig, setup.folder))
    return "lefthook";
  if (setup.place === "shared" && !options.sharedHooks && !hasHooksInShared(setup)) {
    await installForwarders(changes, setup.folder);
    return "forwarded";
  }
  await removeForwarders(changes);
  installInFolder(changes, setup.folder, lineKind(changes, setup));
  return "folder";
}

/** Someone has asked for them there, for this repository or another. */
function hasHooksInShared({ folder }: HookSetup): boolean {
  return hasOurLine(readHook(join(folder, "post-commit")));
}

function lineKind({ repo }: Changes, { folder, place }: HookSetup): LineKind {
  if (place === "team") return "team";
  return place === "local" && folder === join(repo.commonDir, "hooks") ? "local" : "plain";
}

/** `restored` holds the files that have been given back whole. */
export async function removeHooks(
  changes: Changes,
  options: HookOptions,
  restored: ReadonlySet<string>,
): Promise<void> {
  const setup = await detectHooks(changes.repo);
  await removeForwarders(changes);
  if (setup.husky) removeFromHusky(changes, setup.husky.folder);
  if (setup.lefthookConfig && !restored.has(setup.lefthookConfig))
    removeFromLefthook(changes, setup.lefthookConfig);
  if (setup.place !== "shared" || options.sharedHooks) removeFromFolder(changes, setup.folder);
  else if (hasHooksInShared(setup)) {
    changes.warnings.push(
      `Other repositories may use whytrail's lines in ${setup.folder}. --shared-hooks removes them.`,
    );
  }
  const original = join(changes.repo.commonDir, "hooks");
  if (setup.folder !== original && !lstatSync(original, { throwIfNoEntry: false })?.isSymbolicLink())
    removeFromFolder(changes, original);
  await undoHuskySetUp(changes);
}
