import { join } from "node:path";
import { git } from "@whytrail/git";
import { asBytes, type Changes } from "../changes.ts";
import { addRules, removeRules } from "../rules.ts";
import { installInFolder } from "./folder.ts";
import { INDEX_HOOK } from "./line.ts";

const excludeFile = ({ repo }: Changes): string => join(repo.commonDir, "info", "exclude");

const ruleFor = (changes: Changes, folder: string): string =>
  asBytes(`/${changes.shown(join(folder, INDEX_HOOK)).replace(/[\\*?[]/g, "\\$&")}`);

/** Into a hooks folder in the work tree, where git must not see it. One that the team has committed is left alone. */
export async function installIndexHook(changes: Changes, folder: string): Promise<void> {
  const path = changes.shown(join(folder, INDEX_HOOK));
  const ask = (...args: string[]): Promise<string> => git(changes.repo.root, args, { okCodes: [1, 128] });
  if (await ask("--literal-pathspecs", "ls-files", "--", path)) return;
  if (!(await ask("check-ignore", "--", path)))
    addRules(changes, excludeFile(changes), [ruleFor(changes, folder)]);
  installInFolder(changes, folder, "plain", [INDEX_HOOK]);
}

export function removeIndexHookRule(changes: Changes, folder: string): void {
  removeRules(changes, excludeFile(changes), [ruleFor(changes, folder)]);
}
