import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import type { SetupChanges } from "../changes.ts";
import { installConfigHook, removeConfigHook } from "./config-hook.ts";
import { detectHooks, type HookSetup } from "./detect.ts";
import { installInFolder, readHook, removeFromFolder } from "./folder.ts";
import { forwardingFolder, installForwarders, removeForwarders } from "./forward.ts";
import { installInHusky, removeFromHusky, renewHuskyStubs, setUpHusky, undoHuskySetUp } from "./husky.ts";
import { installIndexHook, removeIndexHookRule } from "./index-hook.ts";
import { installInLefthook, removeFromLefthook } from "./lefthook.ts";
import { ALL_HOOKS, HOOK_NAMES, hasOurLine } from "./line.ts";
import { pinLineEnds } from "./line-ends.ts";
import { isPreCommitFrameworkScript } from "./script.ts";
import { usesSimpleGitHooks, warnIfVersionDeletesHooks } from "./simple-git-hooks.ts";
import { removeStamp, stampHooks } from "./stamp.ts";

export interface HookOptions {
  /** Set husky up if it is not. */
  husky?: boolean | undefined;
  /** Write into a hooks folder that other repositories use. */
  sharedHooks?: boolean | undefined;
}

export type HookMethod = "husky" | "lefthook" | "folder" | "forwarded";

export async function installHooks(changes: SetupChanges, options: HookOptions): Promise<HookMethod> {
  let setup = await detectHooks(changes.repo);
  // In a new worktree, git is told to use husky's folder, which nothing has filled yet.
  const lacksStubs = setup.husky && setup.place === "team" && !setup.isLeftOut;
  if (setup.husky?.isActive !== true && (options.husky || lacksStubs)) {
    setUpHusky(changes, setup.folder);
    setup = await detectHooks(changes.repo);
  }
  if (setup.husky?.isActive) renewHuskyStubs(changes, setup.folder);
  if (setup.husky && !setup.isLeftOut) installInHusky(changes, setup.husky.folder);
  if (setup.lefthookConfig) installInLefthook(changes, setup.lefthookConfig, setup.folder);
  if (setup.place === "team" && !setup.husky?.isActive && !(await needsForwarders(changes, setup, options))) {
    installInFolder(changes, setup.folder, "team", HOOK_NAMES);
    pinLineEnds(changes, setup.folder);
  }
  const method = await installUncommitted(changes, setup, options);
  if (method === "forwarded") return method;
  return setup.husky?.isActive ? "husky" : setup.lefthookConfig ? "lefthook" : method;
}

/** Whether our lines could not be written into the hooks folder, or would not last there. */
async function needsForwarders(
  changes: SetupChanges,
  setup: HookSetup,
  options: HookOptions,
): Promise<boolean> {
  if (setup.place === "shared" && !options.sharedHooks && !hasHooksInShared(setup)) return true;
  if (setup.isLeftOut) return true;
  const hasOtherManager =
    setup.husky?.isActive ||
    setup.lefthookConfig ||
    isPreCommitFrameworkScript(readHook(join(setup.folder, "pre-commit")) ?? "");
  return !hasOtherManager && (await usesSimpleGitHooks(changes, setup.folder));
}

/**
 * Installs the hooks that are never committed, and that each clone needs. Returns whether git then reaches our line in
 * `pre-commit`.
 */
export async function installPerCloneHooks(changes: SetupChanges): Promise<boolean> {
  const setup = await detectHooks(changes.repo);
  if ((await installUncommitted(changes, setup, {})) === "forwarded") return true;
  const scripts = setup.husky?.isActive ? setup.husky.folder : setup.folder;
  return setup.place !== "team" || hasOurLine(readHook(join(scripts, "pre-commit")));
}

async function installUncommitted(
  changes: SetupChanges,
  setup: HookSetup,
  options: HookOptions,
): Promise<HookMethod> {
  const { repo } = changes;
  await installConfigHook(changes);
  if (await needsForwarders(changes, setup, options)) {
    if (setup.place === "local") removeFromFolder(changes, setup.folder);
    warnIfVersionDeletesHooks(changes);
    await installForwarders(changes, setup.folder);
    stampHooks(changes, forwardingFolder(repo));
    return "forwarded";
  }
  await removeForwarders(changes);
  if (setup.place === "team") {
    if (existsSync(setup.folder)) await installIndexHook(changes, setup.folder);
    removeStamp(changes);
  } else {
    const isUsual = setup.place === "local" && setup.folder === join(repo.commonDir, "hooks");
    installInFolder(changes, setup.folder, isUsual ? "local" : "plain", ALL_HOOKS);
    stampHooks(changes, setup.folder);
  }
  return "folder";
}

/** Whether `--shared-hooks` has put our lines in the shared folder, for this repository or another. */
function hasHooksInShared({ folder }: HookSetup): boolean {
  return hasOurLine(readHook(join(folder, "post-commit")));
}

/** `restored` holds the files that have been given back whole. */
export async function removeHooks(
  changes: SetupChanges,
  options: HookOptions,
  restored: ReadonlySet<string>,
): Promise<void> {
  const setup = await detectHooks(changes.repo);
  removeStamp(changes);
  removeConfigHook(changes);
  removeIndexHookRule(changes, setup.folder);
  await removeForwarders(changes);
  if (setup.husky || setup.isLeftOut)
    removeFromHusky(changes, setup.husky?.folder ?? join(changes.repo.root, ".husky"));
  if (setup.place !== "shared" || options.sharedHooks) removeFromFolder(changes, setup.folder);
  else if (hasHooksInShared(setup)) {
    changes.warnings.push(
      `Other repositories may use whytrail's lines in ${setup.folder}. --shared-hooks removes them.`,
    );
  }
  const original = join(changes.repo.commonDir, "hooks");
  if (setup.folder !== original && !lstatSync(original, { throwIfNoEntry: false })?.isSymbolicLink())
    removeFromFolder(changes, original);
  if (setup.lefthookConfig) removeFromLefthook(changes, setup.lefthookConfig, setup.folder, restored);
  await undoHuskySetUp(changes);
}
