import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Repo, readGitConfig } from "@whytrail/git";
import { hookChain } from "../hooks/chain.ts";
import { type ConfigHook, hooksAhead } from "../hooks/config-hook.ts";
import { detectHooks, type HookSetup } from "../hooks/detect.ts";
import { RC_FILE } from "../hooks/lefthook-config.ts";
import { ALL_HOOKS, HOOK_NAMES, INDEX_HOOK } from "../hooks/line.ts";
import { hasMergeDriver, linkedHome, sharedPath, shellQuotedPath } from "../link.ts";
import { type CheckFinding, type DoctorCheck, passed, RUN_FIX } from "./check.ts";
import { type Obstacle, whyNotReached } from "./reach.ts";

function linkProblem(repo: Repo): CheckFinding | undefined {
  const home = linkedHome(repo);
  const failed = (detail: string): CheckFinding =>
    finding("fail", "Commits are not being recorded.", [{ detail }]);
  if (!home) return failed("this clone is not linked to an installed whytrail");
  if (!existsSync(join(home, "run.sh"))) return failed(`whytrail is no longer in ${home}`);
  const lost = ["enter.sh", "start.cjs", "hook.cjs"].find((name) => !existsSync(join(home, name)));
  if (lost) {
    const advice = "Install whytrail again, then run `whytrail doctor --fix`.";
    return finding("fail", "Commits are not being recorded.", [{ detail: `${home} lacks ${lost}`, advice }]);
  }
  if (existsSync(join(home, "restore-hooks.sh"))) return undefined;
  // An older run.sh ignores WHYTRAIL_PROBE, and would treat the probe as a real commit.
  return finding("warn", "The hooks cannot be tried, since they run an older whytrail.", [{ detail: home }]);
}

function finding(status: CheckFinding["status"], summary: string, obstacles: Obstacle[]): CheckFinding {
  const advice = [...new Set(obstacles.map((obstacle) => obstacle.advice ?? RUN_FIX))].join(" ");
  return { status, summary, details: [...new Set(obstacles.map(({ detail }) => detail))], advice };
}

function configObstacle({ name, isOutside }: ConfigHook): Obstacle {
  const detail = `hook.${name}`;
  if (!isOutside) return { detail };
  const repeat = `git config --add ${shellQuotedPath(`hook.${name}.event`)} post-commit`;
  return { detail, advice: `If it pulls or commits, run \`${repeat}\`, then \`whytrail doctor --fix\`.` };
}

function switchedOffHere({ husky, lefthookConfig }: HookSetup): string | undefined {
  const switches = ["WHYTRAIL", ...(husky ? ["HUSKY"] : []), ...(lefthookConfig ? ["LEFTHOOK"] : [])];
  return switches.find((name) => process.env[name] === "0");
}

export const hooksCheck: DoctorCheck = {
  id: "hooks",
  title: "Hooks",
  async run(repo) {
    const unlinked = linkProblem(repo);
    if (unlinked) return unlinked;
    const setup = await detectHooks(repo);
    const hooks = [INDEX_HOOK, ...HOOK_NAMES] as const;
    const [aid, ...found] = await Promise.all(hooks.map((hook) => whyNotReached(repo, setup, hook)));
    const obstacles = found.flatMap((obstacle) => obstacle ?? []);
    if (obstacles.some(({ isDoubt }) => !isDoubt))
      return finding("fail", "Commits are not being recorded as they should be.", obstacles);
    if (obstacles.length > 0)
      return finding("warn", "Git may not reach whytrail from every hook.", obstacles);
    const off = switchedOffHere(setup);
    if (off)
      return { status: "warn", summary: `${off}=0 skips the hooks in this shell.`, advice: `Unset ${off}.` };
    if (aid)
      return finding("warn", `Commits are recorded, but git does not reach whytrail from ${INDEX_HOOK}.`, [
        aid,
      ]);
    const ahead = await hooksAhead(repo);
    if (ahead.length > 0) {
      const summary = "A post-commit hook in git's config runs before the entry is in the work tree.";
      return finding("warn", summary, ahead.map(configObstacle));
    }
    if (!(await hasMergeDriver(repo))) {
      const summary = "The merge driver is missing, so a pick or a revert may drag other entries along.";
      return { status: "warn", summary, advice: RUN_FIX };
    }
    const through = setup.husky?.isActive
      ? ", through husky"
      : setup.lefthookConfig
        ? ", through lefthook"
        : "";
    return passed(`Git reaches whytrail from every hook${through}.`);
  },
};

/** A value that changes whenever a file that the hooks depend on does. It runs no hook, so it can be polled. */
export async function hooksState(repo: Repo): Promise<unknown> {
  const [setup, settings] = await Promise.all([
    detectHooks(repo),
    readGitConfig(repo.root, "^(merge\\.whytrail|hook)\\."),
  ]);
  const paths = [
    ...ALL_HOOKS.flatMap((hook) => hookChain(repo, setup, hook)),
    ...["launch.sh", "merge-history.sh"].map((name) => sharedPath(repo, name)),
    join(linkedHome(repo) ?? repo.commonDir, "run.sh"),
    join(repo.commonDir, "info", "attributes"),
    join(repo.root, RC_FILE),
    join(setup.folder, "h"),
    join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "husky", "init.sh"),
    join(homedir(), ".huskyrc"),
  ];
  return [setup, [...settings], paths.map((path) => (existsSync(path) ? statSync(path).ctimeMs : 0))];
}
