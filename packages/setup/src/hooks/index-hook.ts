import { join } from "node:path";
import { git } from "@whytrail/git";
import { asBytes, type SetupChanges } from "../changes.ts";
import { addRules, removeRules } from "../rules.ts";
import { installInFolder } from "./folder.ts";
import { INDEX_HOOK } from "./line.ts";

const excludeFile = ({ repo }: SetupChanges): string => join(repo.commonDir, "info", "exclude");

const ruleFor = (changes: SetupChanges, folder: string): string =>
  asBytes(`/${changes.shown(join(folder, INDEX_HOOK)).replace(/[\\*?[]/g, "\\$&")}`);

/**
 * Installs post-index-change into a hooks folder in the work tree, and has git ignore it. One that the team has
 * committed is left alone.
 */
export async function installIndexHook(changes: SetupChanges, folder: string): Promise<void> {
  const path = changes.shown(join(folder, INDEX_HOOK));
  const ask = (...args: string[]): Promise<string> => git(changes.repo.root, args, { okCodes: [1, 128] });
  if (await ask("--literal-pathspecs", "ls-files", "--", path)) return;
  if (!(await ask("check-ignore", "--", path)))
    addRules(changes, excludeFile(changes), [ruleFor(changes, folder)]);
  installInFolder(changes, folder, "plain", [INDEX_HOOK]);
}

export function removeIndexHookRule(changes: SetupChanges, folder: string): void {
  removeRules(changes, excludeFile(changes), [ruleFor(changes, folder)]);
}
