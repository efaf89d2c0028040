import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { git } from "@whytrail/git";
import { filesNotCheckedOut } from "@whytrail/history";
import { listIfPresent, UserError } from "@whytrail/system";
import { readBytes, type SetupChanges } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { isExecutable, readHook } from "./folder.ts";
import { addHuskyToPackage } from "./husky-package.ts";
import { HOOK_NAMES, hasOurLine, hookLine, withOurLine, withoutOurLine } from "./line.ts";

export const HUSKY_STUB = /^#!\/usr\/bin\/env sh\n\. "[^\n]*\/h"\n?$/;
/** Says that husky came with `init --husky`, and so goes with `uninstall`. */
const SET_UP_BY_US = "set-up-husky";

/** husky 9 runs `.husky/<hook>` with `sh -e`, executable or not, and rewrites only `.husky/_`. */
export function installInHusky(changes: SetupChanges, folder: string): void {
  for (const hook of HOOK_NAMES) {
    const path = join(folder, hook);
    const script = changes.read(path) ?? "";
    const wanted = withOurLine(script, hookLine(hook, "team"));
    // The line ends in a comment, so it works with either line end.
    if (wanted.replaceAll("\r", "") !== script.replaceAll("\r", "")) changes.write(path, wanted, 0o755);
  }
}

export function removeFromHusky(changes: SetupChanges, folder: string): void {
  for (const path of HOOK_NAMES.map((hook) => join(folder, hook))) {
    const script = changes.read(path) ?? "";
    if (!hasOurLine(script)) continue;
    if (withoutOurLine(script)) changes.write(path, withoutOurLine(script));
    else changes.remove(path);
  }
}

/** Runs husky's own installer, from the copy that comes with whytrail. */
export function setUpHusky(changes: SetupChanges, currentFolder: string): void {
  const { repo } = changes;
  const inUse = listIfPresent(currentFolder).filter(
    (name) =>
      /^[a-z0-9-]+$/.test(name) && basename(currentFolder) !== "_" && !isOnlyOurs(join(currentFolder, name)),
  );
  if (inUse.length > 0) {
    throw new UserError(
      `husky would switch off the hooks in ${changes.shown(currentFolder)} (${inUse.join(", ")}). ` +
        "Move them to .husky/ first, or run `whytrail init` without --husky.",
    );
  }
  const isNew = !existsSync(join(repo.root, ".husky")) && filesNotCheckedOut(repo.root, ".husky").size === 0;
  addHuskyToPackage(changes);
  runHuskyInstaller(changes);
  if (isNew) changes.write(sharedPath(repo, SET_UP_BY_US), "");
}

/** `folder` is the one with the scripts, from the root. */
function runHuskyInstaller(changes: SetupChanges, folder = ".husky"): void {
  const { repo } = changes;
  const installer = join(dirname(createRequire(import.meta.url).resolve("husky")), "bin.js");
  const said = execFileSync(process.execPath, [installer, folder], {
    cwd: repo.root,
    env: { ...process.env, HUSKY: "1" },
  });
  if (said.length > 0) throw new UserError(`husky could not be set up: ${said}`);
  changes.list.push({ action: "set", target: "core.hooksPath" });
}

/** Whether `_/h`, which every stub loads, still gets as far as starting the script. */
export function hasWorkingRunner(stubs: string): boolean {
  const [before = "", after] = (readHook(join(stubs, "h")) ?? "").split(/^(?:sh -e|\.) "\$s"/m);
  return after !== undefined && !/\r|^exit\b/m.test(before);
}

/** Has husky write its own folder again if a file that leads to our lines is missing or changed. */
export function renewHuskyStubs(changes: SetupChanges, stubs: string): void {
  const isSound = (path: string): boolean => HUSKY_STUB.test(readHook(path) ?? "") && isExecutable(path);
  const broken = HOOK_NAMES.map((hook) => join(stubs, hook)).filter((path) => !isSound(path));
  if (broken.length === 0 && hasWorkingRunner(stubs)) return;
  // husky keeps the mode of a file that is there.
  for (const path of broken) rmSync(path, { force: true });
  runHuskyInstaller(changes, changes.shown(dirname(stubs)));
}

function isOnlyOurs(path: string): boolean {
  const script = readBytes(path) ?? "";
  return (
    hasOurLine(script) &&
    withoutOurLine(script)
      .split("\n")
      .every((line) => /^\s*(#|$)/.test(line))
  );
}

/** Takes away a husky that `init --husky` set up, unless other hooks have come to use it. */
export async function undoHuskySetUp(changes: SetupChanges): Promise<void> {
  const { repo } = changes;
  const marker = sharedPath(repo, SET_UP_BY_US);
  if (!existsSync(marker)) return;
  const folder = join(repo.root, ".husky");
  const others = listIfPresent(folder).filter((name) => name !== "_" && !isOnlyOurs(join(folder, name)));
  changes.remove(marker);
  if (others.length > 0) return;
  changes.remove(folder);
  await changes.run({ action: "unset", target: "core.hooksPath" }, () =>
    git(repo.root, ["config", "--local", "--unset", "core.hooksPath"], { okCodes: [5] }),
  );
}
