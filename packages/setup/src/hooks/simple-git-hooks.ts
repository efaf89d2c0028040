import { join } from "node:path";
import { git } from "@whytrail/git";
import { listIfPresent } from "@whytrail/system";
import { readBytes, type SetupChanges } from "../changes.ts";
import { readHook } from "./folder.ts";
import { isSimpleGitHook } from "./script.ts";

// Its installer deletes every hook that its config does not name, and rewrites the others. It asks only .git/config
// itself for the folder, so forwarders, which an included file switches on, are out of its reach.

const NAME = "simple-git-hooks";

export async function usesSimpleGitHooks({ repo }: SetupChanges, hooksFolder: string): Promise<boolean> {
  const isItsHook = (name: string): boolean => isSimpleGitHook(readHook(join(hooksFolder, name)) ?? "");
  if (listIfPresent(repo.root).some((name) => /^\.?simple-git-hooks\.([cm]?js|json)$/.test(name)))
    return true;
  if (listIfPresent(hooksFolder).some(isItsHook)) return true;
  const search = [
    "grep",
    "-l",
    "--untracked",
    "-F",
    NAME,
    "--",
    ":(glob)**/package.json",
    ":(exclude,glob)**/node_modules/**",
  ];
  return (await git(repo.root, search, { okCodes: [1] })) !== "";
}

export function warnIfVersionDeletesHooks({ repo, warnings }: SetupChanges): void {
  const manifest = readBytes(join(repo.root, "node_modules", NAME, "package.json")) ?? "";
  if (/"version":\s*"2\.13\.0"/.test(manifest))
    warnings.push(
      `${NAME} 2.13.0 deletes whytrail's hooks at each install. Update it, or run \`whytrail init\` after each.`,
    );
}
