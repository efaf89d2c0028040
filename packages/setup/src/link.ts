import { join } from "node:path";
import { git, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, HISTORY_DIR, TABLE_FILE } from "@whytrail/history";
import { asBytes, readBytes, type SetupChanges } from "./changes.ts";
import { addRules, hasRules, removeRules } from "./rules.ts";

/** Where the running whytrail is. */
export interface Installation {
  node: string;
  /** The folder with the hook bundle and the shims. */
  hooksHome: string;
}

const DRIVER_FILE = "merge-history.sh";
const DRIVER_KEY = "merge.whytrail.driver";
// Found through git, so that moving the repository breaks nothing. Without the script it is a union merge.
const DRIVER = `sh "$(git rev-parse --git-common-dir)/whytrail/${DRIVER_FILE}" %O %A %B || git merge-file --union %A %O %B`;
const DRIVER_RULES = [`/${HISTORY_DIR}/**/*.jsonl merge=whytrail`, `/${TABLE_FILE} merge=whytrail`];
/** The rule inside the folder keeps its files out of an archive, but leaves the empty folder in. */
const RULES = [...DRIVER_RULES, `/${CONTEXT_DIR} export-ignore`];

/** A path in the state that all worktrees share. */
export const sharedPath = (repo: Repo, ...parts: string[]): string =>
  join(repo.commonDir, "whytrail", ...parts);

const attributesPath = (repo: Repo): string => join(repo.commonDir, "info", "attributes");

export function shellQuotedPath(path: string): string {
  return `'${(process.platform === "win32" ? path.replaceAll("\\", "/") : path).replaceAll("'", "'\\''")}'`;
}

/** The one file that knows this machine's paths, so that the line in a hook need not. */
function launchScript({ node, hooksHome }: Installation, hasPreCommit: boolean): string {
  return asBytes(`# Written by \`whytrail init\` (version 2), and sourced by the marked line in each hook.
${hasPreCommit ? "whytrail_install=2\n" : ""}whytrail_node=${shellQuotedPath(node)}
whytrail_home=${shellQuotedPath(hooksHome)}
if [ -f "$whytrail_home/run.sh" ]; then
	. "$whytrail_home/run.sh"
elif [ "\${WHYTRAIL-}" = 0 ]; then
	:
elif [ -z "\${whytrail_relinked-}" ] && whytrail link </dev/null >/dev/null 2>&1; then
	whytrail_relinked=yes
	. "$whytrail_dir/launch.sh"
elif [ "$whytrail_hook" = post-commit ]; then
	echo "whytrail: not installed any more, so this commit has no entry" >&2
fi
`);
}

/** Connects a clone to the installed whytrail. It writes only in the git directory. */
export async function linkClone(
  changes: SetupChanges,
  installation: Installation,
  hasPreCommit = true,
): Promise<void> {
  const { repo } = changes;
  const driver = readBytes(join(installation.hooksHome, DRIVER_FILE));
  if (!driver) throw new Error(`${installation.hooksHome} lacks the hooks. Install whytrail again.`);
  changes.write(sharedPath(repo, DRIVER_FILE), driver);
  if ((await driverSetting(repo)) !== DRIVER) {
    await changes.run({ action: "set", target: DRIVER_KEY }, () =>
      git(repo.root, ["config", "--local", DRIVER_KEY, DRIVER]),
    );
  }
  addRules(changes, attributesPath(repo), RULES);
  changes.write(sharedPath(repo, "launch.sh"), launchScript(installation, hasPreCommit));
}

export async function unlinkClone(changes: SetupChanges): Promise<void> {
  const { repo } = changes;
  removeRules(changes, attributesPath(repo), RULES);
  if (await driverSetting(repo)) {
    await changes.run({ action: "unset", target: DRIVER_KEY }, () =>
      git(repo.root, ["config", "--local", "--remove-section", "merge.whytrail"]),
    );
  }
  for (const path of [DRIVER_FILE, "launch.sh"].map((name) => sharedPath(repo, name))) {
    if (readBytes(path) !== undefined) changes.remove(path);
  }
}

export async function hasMergeDriver(repo: Repo): Promise<boolean> {
  const isThere =
    hasRules(readBytes(attributesPath(repo)), DRIVER_RULES) && readBytes(sharedPath(repo, DRIVER_FILE));
  return Boolean(isThere && (await driverSetting(repo)));
}

/** The folder of hooks that this clone is linked to. */
export function linkedHome(repo: Repo): string | undefined {
  const script = Buffer.from(readBytes(sharedPath(repo, "launch.sh")) ?? "", "latin1").toString();
  return /^whytrail_home='(.*)'$/m.exec(script)?.[1]?.replaceAll("'\\''", "'");
}

function driverSetting(repo: Repo): Promise<string> {
  return git(repo.root, ["config", "--local", "--get", DRIVER_KEY], { okCodes: [1] });
}
