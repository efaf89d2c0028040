import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { listIfPresent } from "@whytrail/system";
import { asBytes, type SetupChanges } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { isExecutable, readHook } from "./folder.ts";
import { ALL_HOOKS, HOOK_NAMES, hookLine, INDEX_HOOK, withOurLine, withoutOurLine } from "./line.ts";
import { beforePadding, isLfsHook, isManagersScript, mayStartBlank, padForLfs } from "./script.ts";

// Where our lines cannot go into the hooks folder, the repository gets a folder of its own, whose hooks pass every
// call on to that one.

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

const LFS_HOOKS = ["pre-push", "post-checkout", "post-commit", "post-merge"];

/** The folder is looked up on each call, so the user can still change `core.hooksPath`. */
function forwarderScript(name: string): string {
  const hook = ALL_HOOKS.find((ours) => ours === name);
  return `# Created by \`whytrail init\`: runs the hook of this name in the folder that git would otherwise use.
${hook ? hookLine(hook, "plain") : ""}folder=\${0%/whytrail/hooks/*}/hooks
while IFS= read -r path; do
	case $path in '' | */whytrail/hooks) ;; *) folder=$path ;; esac
done <<END
$(git config --path --get-all core.hooksPath)
END
export WHYTRAIL_FORWARDED="$PWD:${name}"
[ ! -x "$folder/${name}" ] || exec "$folder/${name}" "$@"
`;
}

/**
 * The start of a forwarder. Git LFS installs its hooks here too, and must be able to wherever it could in the original
 * folder.
 */
function firstLine(name: string, current: string, target: string | undefined): string {
  const isFree = LFS_HOOKS.includes(name) && (target === undefined || isLfsHook(target));
  if (!isFree || process.platform === "win32") return "#!/bin/sh\n";
  const lfs = beforePadding(current);
  // A failed upload must stop the push.
  const check = name === "pre-push" ? "[ $? = 0 ] || exit 2\n" : "";
  if (isLfsHook(lfs)) return `${padForLfs(lfs)}\n${check}`;
  return mayStartBlank() ? `${padForLfs("")}\n` : "#!/bin/sh\n";
}

export async function installForwarders(changes: SetupChanges, otherFolder: string): Promise<void> {
  const { repo } = changes;
  const present = listIfPresent(otherFolder).filter((name) => /^[a-z0-9-]+$/.test(name));
  for (const name of new Set([...USUAL_HOOKS, INDEX_HOOK, ...present])) {
    const path = join(forwardingFolder(repo), name);
    const current = readHook(path) ?? "";
    const hook = ALL_HOOKS.find((ours) => ours === name);
    // A manager that was told to use this folder has put the user's jobs here.
    if (isManagersScript(current))
      changes.write(path, hook ? withOurLine(current, hookLine(hook, "plain")) : current);
    else if (name === INDEX_HOOK && !present.includes(name))
      changes.write(path, `#!/bin/sh\n${hookLine(INDEX_HOOK, "plain")}`, 0o755);
    else
      changes.write(
        path,
        firstLine(name, current, readHook(join(otherFolder, name))) + forwarderScript(name),
        0o755,
      );
    if (!isExecutable(path)) changes.makeExecutable(path);
  }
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

/** What other tools have installed among the forwarders goes to git's own folder, unless a person's hook is there. */
function moveOtherToolsHooks(changes: SetupChanges): void {
  const folder = forwardingFolder(changes.repo);
  for (const name of listIfPresent(folder)) {
    const script = withoutOurLine(beforePadding(readHook(join(folder, name)) ?? ""));
    const target = join(changes.repo.commonDir, "hooks", name);
    const there = readHook(target);
    if (
      isManagersScript(script) ? there === undefined || isManagersScript(there) : isLfsHook(script) && !there
    )
      changes.write(target, script, 0o755);
  }
}

export async function removeForwarders(changes: SetupChanges): Promise<void> {
  const { repo } = changes;
  moveOtherToolsHooks(changes);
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
