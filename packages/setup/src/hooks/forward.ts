import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { listIfPresent } from "@whytrail/history";
import { asBytes, type Changes } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { ALL_HOOKS, HOOK_NAMES, hookLine, INDEX_HOOK } from "./line.ts";
import { CREATED } from "./script.ts";

// A hooks folder that other repositories use is not ours to write in. This repository gets a folder of its own,
// whose hooks pass every call on to the shared ones.

const INCLUDED = "whytrail/hooks.config";
/** Forwarded even if the shared folder lacks them today. Others are forwarded only if it has them. */
const USUAL_HOOKS = [
  ...["applypatch-msg", "pre-applypatch", "post-applypatch", "pre-merge-commit"],
  ...[
    "pre-rebase",
    "post-checkout",
    "post-merge",
    "pre-push",
    "pre-auto-gc",
    "sendemail-validate",
    ...HOOK_NAMES,
  ],
];

export const forwardingFolder = (repo: Repo): string => sharedPath(repo, "hooks");

/** The folder is looked up on each call, so the user can still change `core.hooksPath`. */
function forwarder(name: string): string {
  const hook = ALL_HOOKS.find((ours) => ours === name);
  const line = hook ? hookLine(hook, "plain") : "";
  const call = `folder=$(git config --path --get-all core.hooksPath | grep -v '/whytrail/hooks$' | tail -n 1)
[ -n "$folder" ] || folder=$(git rev-parse --git-common-dir)/hooks
[ ! -x "$folder/${name}" ] || ${hook === "pre-commit" ? "" : "exec "}"$folder/${name}" "$@"
`;
  return `#!/bin/sh
# Created by \`whytrail init\`: runs the hook of this name in the folder that git would otherwise use.
${hook === "pre-commit" ? call + line : line + call}`;
}

export async function installForwarders(changes: Changes, sharedFolder: string): Promise<void> {
  const { repo } = changes;
  const present = listIfPresent(sharedFolder).filter((name) => /^[a-z0-9-]+$/.test(name));
  for (const name of new Set([...USUAL_HOOKS, ...present])) {
    changes.write(join(forwardingFolder(repo), name), forwarder(name), 0o755);
  }
  if (!present.includes(INDEX_HOOK))
    changes.write(join(forwardingFolder(repo), INDEX_HOOK), CREATED + hookLine(INDEX_HOOK, "plain"), 0o755);
  const slashed = (path: string): string =>
    process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  changes.write(
    join(repo.commonDir, INCLUDED),
    asBytes(`[core]\n\thooksPath = ${JSON.stringify(slashed(forwardingFolder(repo)))}\n`),
  );
  // The path is absolute. Included on a condition, it lapses if the repository moves, and the shared hooks still run.
  const gitDir = slashed(repo.commonDir).replace(/[\\*?[]/g, "\\$&");
  const existing = await includeKeys(repo);
  for (const key of [`includeif.gitdir:${gitDir}.path`, `includeif.gitdir:${gitDir}/worktrees/.path`]) {
    if (existing.includes(key)) continue;
    await changes.run({ action: "set", target: key }, () =>
      git(repo.root, ["config", "--local", key, INCLUDED]),
    );
  }
}

export async function removeForwarders(changes: Changes): Promise<void> {
  const { repo } = changes;
  for (const key of await includeKeys(repo)) {
    await changes.run({ action: "unset", target: key }, () =>
      git(repo.root, ["config", "--local", "--unset", key]),
    );
  }
  for (const path of [forwardingFolder(repo), join(repo.commonDir, INCLUDED)])
    if (existsSync(/* turbopackIgnore: true */ path)) changes.remove(path);
}

function includeKeys(repo: Repo): Promise<string[]> {
  const args = ["config", "--local", "-z", "--name-only", "--get-regexp", "^includeif\\.", `^${INCLUDED}$`];
  return gitRecords(repo.root, args, { okCodes: [1] });
}
