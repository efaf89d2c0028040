import { join } from "node:path";
import { gitRecords, type Repo } from "@whytrail/git";
import { replaceFile } from "@whytrail/system";
import { readBytes, type SetupChanges } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { launchCommand } from "./line.ts";

// Git 2.54 runs the hooks in its config first, in the order in which it reads them. See early-post-commit.sh.

const NAME = "whytrail";
const COMMAND = `whytrail_hook=early-post-commit ${launchCommand("plain")}`;
const SECTION = `[hook "${NAME}"]\n\tevent = post-commit\n\tcommand = ${JSON.stringify(COMMAND)}\n`;
const OURS = /^\[hook "whytrail"\]\r?\n(?:[ \t]+(?:event|command) = .*\r?\n)*/m;

export interface ConfigHook {
  name: string;
  /** It comes from a file that git reads before the repository's own config. */
  isOutside: boolean;
}

/** The post-commit hooks in git's config that run before ours, or all of them where we have none. */
export async function hooksAhead(repo: Repo): Promise<ConfigHook[]> {
  const args = ["config", "-z", "--show-scope", "--get-regexp", "^hook\\..*\\.(event|enabled)$"];
  const records = await gitRecords(repo.root, args, { okCodes: [1] });
  const hooks = new Map<string, ConfigHook>();
  const isOff = new Map<string, boolean>();
  for (let at = 0; at < records.length; at += 2) {
    const [, name = "", key, value = "true"] =
      /^hook\.(.*)\.(\w+)(?:\n(.*))?$/s.exec(records[at + 1] ?? "") ?? [];
    if (key === "enabled") isOff.set(name, /^(false|no|off|0|)$/i.test(value));
    // An empty event takes back the earlier ones, and a repeated one moves the hook to the end.
    else if (value === "" || value === "post-commit") hooks.delete(name);
    if (key === "event" && value === "post-commit")
      hooks.set(name, { name, isOutside: records[at] === "global" || records[at] === "system" });
  }
  const running = [...hooks.values()].filter(({ name }) => !isOff.get(name) && !isOff.get("post-commit"));
  const ours = running.findIndex(({ name }) => name === NAME);
  return ours < 0 ? running : running.slice(0, ours);
}

/** `git config` can only append, so the file is edited as text. */
function editConfig(changes: SetupChanges, section: string): void {
  const path = join(changes.repo.commonDir, "config");
  const before = readBytes(path);
  if (before !== undefined)
    changes.write(
      path,
      before.replace(OURS, "").replace(/^(?=[ \t]*\[)/m, () => section),
    );
}

/** Added only where the user has post-commit hooks in git's config, since it costs each commit a shell. */
export async function installConfigHook(changes: SetupChanges): Promise<void> {
  if ((await hooksAhead(changes.repo)).length > 0) editConfig(changes, SECTION);
  // run.sh compares this file's time with the config's to notice a later change.
  replaceFile(sharedPath(changes.repo, "config.stamp"), "\n");
}

export const removeConfigHook = (changes: SetupChanges): void => editConfig(changes, "");
